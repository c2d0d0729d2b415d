// SHAKE and SHA3 on KMAC, in the shape that the peers' FIPS 202 hooks have.
//
// KMAC holds the state of a hash, so only one can be under way at a time. Every
// output must be on a word boundary and a whole number of words, or the call
// traps: there is no slow path that could count against a peer unnoticed.

#ifndef KPLUS_BENCH_PEERS_SHAKE_H_
#define KPLUS_BENCH_PEERS_SHAKE_H_

#include "kmac.h"

extern kplus_kmac_t peer_kmac;

// These two go around each operation of a peer. They trap if KMAC has failed.
void peer_shake_open(void);
void peer_shake_close(void);

KPLUS_INLINE void peer_shake_start(kmac_mode_t mode) {
  kplus_kmac_start(&peer_kmac, mode);
}

KPLUS_INLINE void peer_shake_absorb(const uint8_t *input, size_t size) {
  kplus_kmac_absorb(&peer_kmac, input, size);
}

// The first squeeze ends the input.
KPLUS_INLINE void peer_shake_squeeze(void *output, size_t size) {
  if (((uintptr_t)output | size) % 4) __builtin_trap();
  kplus_kmac_squeeze(&peer_kmac, output, size / 4);
}

KPLUS_INLINE void peer_shake_finish(void) {
  kplus_kmac_finish(&peer_kmac, NULL, 0);
}

// A whole hash.
void peer_hash(kmac_mode_t mode, uint8_t *output, size_t output_size,
               const uint8_t *input, size_t input_size);

#endif  // KPLUS_BENCH_PEERS_SHAKE_H_
