// Sampling the mask and the challenge (FIPS 204, section 7.3).

#ifndef KPLUS_HOST_MLDSA_SAMPLE_H_
#define KPLUS_HOST_MLDSA_SAMPLE_H_

#include "session.h"

// One polynomial of Algorithm 34, as q + y.
void kplus_sample_mask(session_t *session, ring_poly_t *y, const uint32_t *seed,
                       uint32_t counter);

// c~, the hash of mu and the k packed rows of w1. The backend may still be at
// work on the last row. `hash` may be `mu`.
void kplus_hash_commitment(session_t *session, uint32_t *hash,
                           const uint32_t *mu, const slot_t *w1);

// The draws of Algorithm 29, from which the backend makes c.
KPLUS_NOINLINE void kplus_sample_challenge(session_t *session,
                                           challenge_terms_t *out,
                                           const void *commitment);

#endif  // KPLUS_HOST_MLDSA_SAMPLE_H_
