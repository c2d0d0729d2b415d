// FIPS 204's samplers (section 7.3).

#ifndef KPLUS_HOST_MLDSA_SAMPLE_H_
#define KPLUS_HOST_MLDSA_SAMPLE_H_

#include "session.h"

// Algorithm 30: an entry of the matrix.
KPLUS_NOINLINE void kplus_sample_uniform(kplus_kmac_t *kmac,
                                         matrix_entry_t *entry,
                                         const uint8_t *rho, uint32_t counter);

// Algorithm 31, but giving eta - s, which is how a key stores s.
KPLUS_NOINLINE void kplus_sample_bounded(session_t *session, field_poly_t *poly,
                                         const uint32_t *seed,
                                         uint32_t counter);

// One polynomial of Algorithm 34, as y + `offset` modulo 2^32.
void kplus_sample_mask(session_t *session, ring_poly_t *out,
                       const uint32_t *seed, uint32_t counter, uint32_t offset);

// Algorithm 29, with the offset KPLUS_NARROW_OFFSET. No address depends on c.
KPLUS_NOINLINE void kplus_sample_challenge(session_t *session, narrow_poly_t *c,
                                           const void *commitment);

#endif  // KPLUS_HOST_MLDSA_SAMPLE_H_
