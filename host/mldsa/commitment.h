// The high parts of w, and their hash: what signing and verification share.

#ifndef KPLUS_HOST_MLDSA_COMMITMENT_H_
#define KPLUS_HOST_MLDSA_COMMITMENT_H_

#include "session.h"

// Decomposes in place a row of w, whose coefficients are in [0, q).
decomposed_poly_t *kplus_decompose_all(const level_t *level, ring_poly_t *w);

// Absorbs w1Encode of one row (Algorithm 28).
KPLUS_NOINLINE void kplus_absorb_high(session_t *session,
                                      const decomposed_poly_t *w);

#endif  // KPLUS_HOST_MLDSA_COMMITMENT_H_
