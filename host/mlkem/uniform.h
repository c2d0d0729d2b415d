// SampleNTT (FIPS 203, Algorithm 7), in parts, so that a caller can attend to
// OTBN in between. Timing depends on rho, which is public.

#ifndef KPLUS_HOST_MLKEM_UNIFORM_H_
#define KPLUS_HOST_MLKEM_UNIFORM_H_

#include "../kmac.h"
#include "level.h"

// Starts the stream of A[row][column].
KPLUS_INLINE void kem_start_entry(kplus_kmac_t *kmac, const kplus_word_t *rho,
                                  size_t row, size_t column) {
  kplus_kmac_seed(kmac, kKmacShake128, rho, 4 * kSeedWords,
                  (uint32_t)(column | row << 8));
  kplus_kmac_end_input(kmac);
}

// Goes on with an entry that has `taken` coefficients, and returns their new
// number. If that is kCoefficients, the stream has ended and KMAC is free. An
// error ends it too. It may write kEntrySpareWords past the entry.
//
// If it `yields`, it stops after any block of KMAC's output that finds OTBN no
// longer busy.
size_t kplus_kem_sample(kplus_kmac_t *kmac, uint32_t *entry, size_t taken,
                        bool yields);

#endif  // KPLUS_HOST_MLKEM_UNIFORM_H_
