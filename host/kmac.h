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
// table of rates and configurations.
typedef enum kmac_mode { kKmacShake128, kKmacShake256 } kmac_mode_t;

// The rate of each mode: the words of output that one permutation gives.
enum { kShake128RateWords = 42, kShake256RateWords = 34 };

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

#endif  // KPLUS_HOST_KMAC_H_
