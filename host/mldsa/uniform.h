// Sampling an entry of the matrix A (FIPS 204, Algorithm 30). All of it is
// public.

#ifndef KPLUS_HOST_MLDSA_UNIFORM_H_
#define KPLUS_HOST_MLDSA_UNIFORM_H_

#include "../kmac.h"
#include "level.h"

KPLUS_NOINLINE void kplus_sample_uniform(const level_t *level,
                                         kplus_kmac_t *kmac,
                                         matrix_entry_t *entry,
                                         const uint8_t *rho, uint32_t counter);

// Takes candidates straight from KMAC's registers, for as long as all that it
// reads at once would fit before `end`. Returns the place for the next. Only a
// level names this, so firmware with rolled loops does not link it.
uint32_t *kplus_take_blocks(kplus_kmac_t *kmac, uint32_t *out,
                            const uint32_t *end);

#endif  // KPLUS_HOST_MLDSA_UNIFORM_H_
