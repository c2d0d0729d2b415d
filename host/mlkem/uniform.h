// SampleNTT (FIPS 203, Algorithm 7), a block of KMAC's output at a time, so
// that a caller can attend to OTBN in between. Timing depends on rho, which is
// public.

#ifndef KPLUS_HOST_MLKEM_UNIFORM_H_
#define KPLUS_HOST_MLKEM_UNIFORM_H_

#include "../kmac.h"
#include "level.h"

// Starts the stream of A[row][column].
KPLUS_INLINE void kem_start_entry(kplus_kmac_t *kmac, const kplus_word_t *rho,
                                  size_t row, size_t column) {
  kplus_kmac_seed(kmac, kKmacShake128, rho, 4 * kSeedWords,
                  (uint32_t)(column | row << 8));
}

// Adds the next block to an entry that has `taken` coefficients, and returns
// their new number. Once that is kCoefficients or more, the stream has ended
// and KMAC is free. An error ends it too. It may write kEntrySpareWords past
// the entry.
size_t kplus_kem_take_block(kplus_kmac_t *kmac, uint32_t *entry, size_t taken);

#endif  // KPLUS_HOST_MLKEM_UNIFORM_H_
