// The high parts of w, and their hash: what signing and verification share.

#ifndef KPLUS_HOST_MLDSA_COMMITMENT_H_
#define KPLUS_HOST_MLDSA_COMMITMENT_H_

#include "session.h"

// From [0, q) to the two parts that `decompose` returns.
void kplus_decompose_all(const level_t *level, slot_t slot);

// Absorbs w1Encode of one row (Algorithm 28).
KPLUS_NOINLINE void kplus_absorb_high(session_t *session, const slot_t parts);

#endif  // KPLUS_HOST_MLDSA_COMMITMENT_H_
