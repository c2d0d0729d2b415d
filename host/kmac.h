// Hashing on KMAC. A stream is one hash, from its start to its finish. KMAC
// holds one at a time, and its output is squeezed in whole words.
//
// The first error stays in `status`. From then on output is zero, and a finish
// only frees KMAC, so one check at the end will do.

#ifndef KPLUS_HOST_KMAC_H_
#define KPLUS_HOST_KMAC_H_

#include "kplus/kmac_state.h"
#include "memory.h"

// The function of FIPS 202 that a stream computes. Each has a row in kmac.c's
// table of rates and configurations. From SHA3, squeeze only its digest.
typedef enum kmac_mode {
  kKmacShake128,
  kKmacShake256,
  kKmacSha3_256,
  kKmacSha3_512,
} kmac_mode_t;

// The rate of each mode: the words of output that one permutation gives.
enum {
  kShake128RateWords = 42,
  kShake256RateWords = 34,
  kSha3_256RateWords = 34,
  kSha3_512RateWords = 18,
};

enum {
  kKmacCmd = KPLUS_PORT_KMAC + 0x18,
  kKmacCmdRun = 0x31,
  kKmacOutput = KPLUS_PORT_KMAC + 0x400,  // A block, as two shares.
  kKmacSecondShare = 0x100,
};

// Takes KMAC once it is idle: notes its configuration, and clears any error
// that other software left. A close must follow if this succeeds.
kplus_status_t kplus_kmac_open(kplus_kmac_t *kmac);

// After the last finish, puts the configuration back. Returns the first error.
kplus_status_t kplus_kmac_close(kplus_kmac_t *kmac);

// Whether no stream is under way, ours or another's.
bool kplus_kmac_idle(void);

void kplus_kmac_start(kplus_kmac_t *kmac, kmac_mode_t mode);
void kplus_kmac_absorb(kplus_kmac_t *kmac, const void *data, size_t size);
void kplus_kmac_squeeze(kplus_kmac_t *kmac, uint32_t *words, size_t count);

// Squeezes, then frees KMAC and clears its state.
void kplus_kmac_finish(kplus_kmac_t *kmac, uint32_t *words, size_t count);

// Starts, and absorbs a seed and a 16-bit counter.
void kplus_kmac_seed(kplus_kmac_t *kmac, kmac_mode_t mode, const void *seed,
                     size_t size, uint32_t counter);

// Ends the input, so that KMAC works while the caller does. Squeezing does this
// itself if need be.
void kplus_kmac_end_input(kplus_kmac_t *kmac);

// A sampler that is short of time squeezes straight into registers with the
// functions below. It may go on with kplus_kmac_squeeze, once it has set
// `position`.

// Ends the input if need be, and waits for a block. Returns false on an error.
bool kplus_kmac_await_block(kplus_kmac_t *kmac);

// Reads a word of that block, at or after kKmacOutput.
KPLUS_ALWAYS_INLINE uint32_t kplus_kmac_word(uint32_t address) {
  return kplus_port_read32(address) ^
         kplus_port_read32(address + kKmacSecondShare);
}

// Reads an even number of words.
KPLUS_INLINE void kplus_kmac_read(uint32_t address, uint32_t *words,
                                  uint32_t count) {
  uint32_t masks[2];
  // In pairs, so that no instruction waits for the load before it.
  KPLUS_UNROLL(6)
  for (uint32_t i = 0; i < count; i += 2, address += 8) {
    masks[0] = kplus_port_read32(address + kKmacSecondShare);
    words[i] = kplus_port_read32(address);
    masks[1] = kplus_port_read32(address + kKmacSecondShare + 4);
    words[i + 1] = kplus_port_read32(address + 4);
    words[i] ^= masks[0];
    words[i + 1] ^= masks[1];
  }
}

// Has KMAC compute the next block, in place of this one.
KPLUS_INLINE void kplus_kmac_next_block(void) {
  kplus_port_write32(kKmacCmd, kKmacCmdRun);
}

#endif  // KPLUS_HOST_KMAC_H_
