// c t1 on Ibex, by adding one rotation of t1 for each term of c. Addresses
// follow c, so this is for verification alone.

#ifndef KPLUS_HOST_MLDSA_IBEX_SPARSE_H_
#define KPLUS_HOST_MLDSA_IBEX_SPARSE_H_

#include "level.h"

// A challenge in a slot, followed by the list of its terms.
typedef KPLUS_VIEW sparse_challenge {
  narrow_poly_t narrow;
  uint32_t plus, minus;  // The number of terms of each sign.
  // 256 less each exponent: the positive terms from the start, and the
  // negative ones from the end.
  uint32_t starts[KPLUS_CHALLENGE_WEIGHT];
  // negated[i] counts the terms that enter coefficient i as 1023 - t1.
  // The product subtracts 1023 for each.
  uint8_t negated[KPLUS_N];
}
sparse_challenge_t;

_Static_assert(sizeof(sparse_challenge_t) <= sizeof(slot_t),
               "it must fit a slot");

// Room for every rotation of t1.
typedef KPLUS_VIEW rotations { uint32_t words[3 * KPLUS_N / 2]; }
rotations_t;

// Fills in the rest of `c` from its member `narrow`.
void kplus_sparse_prepare(sparse_challenge_t *c);

// out = c t1. The lanes of t1 have no offset, and its whole slot is destroyed.
void kplus_sparse_product(wide_poly_t *out, const sparse_challenge_t *c,
                          narrow_poly_t *t1, rotations_t *rotations);

#endif  // KPLUS_HOST_MLDSA_IBEX_SPARSE_H_
