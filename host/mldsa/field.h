// One coefficient at a time: reduction and rounding, with no branch or
// division.

#ifndef KPLUS_HOST_MLDSA_FIELD_H_
#define KPLUS_HOST_MLDSA_FIELD_H_

#include "../memory.h"
#include "kplus/constants.h"

enum { kDroppedBits = 13, kHighShift = 24, kLowMask = (1 << kHighShift) - 1 };

KPLUS_INLINE uint32_t multiply_high(uint32_t a, uint32_t b) {
  return (uint32_t)((uint64_t)a * b >> 32);
}

// For |x| <= 2^31 - 2^22 - 1, a residue below 3q/4 in size.
KPLUS_INLINE int32_t centred(int32_t x) {
  return x - ((x + (1 << (KPLUS_Q_BITS - 1))) >> KPLUS_Q_BITS) * KPLUS_Q;
}

// From (-q, q) to [0, q).
KPLUS_INLINE uint32_t positive(int32_t x) {
  return (uint32_t)x + (kplus_opaque((uint32_t)(x >> 31)) & KPLUS_Q);
}

// A sum of up to seven products a b, for a and b in [0, q). Each a comes times
// KPLUS_MATRIX_FACTOR, which is odd and nearly fills its word. So the products'
// low words give the sum modulo 2^32, and their high words its quotient by q.
typedef struct product_sum {
  uint32_t low, high;
} product_sum_t;

KPLUS_INLINE void add_product(product_sum_t *sum, uint32_t scaled_a,
                              uint32_t b) {
  sum->low += scaled_a * b;
  sum->high += multiply_high(scaled_a, b);
}

// A residue below (terms + 1.1) q: each high word loses a little over 1 of the
// quotient.
KPLUS_INLINE uint32_t reduce_sum(product_sum_t sum) {
  uint32_t quotient =
      sum.high + multiply_high(sum.high, KPLUS_QUOTIENT_CORRECTION);
  return sum.low * KPLUS_MATRIX_FACTOR_INVERSE - quotient * KPLUS_Q;
}

typedef struct rounding {
  uint32_t gamma2;
  uint32_t high_values;  // (q - 1) / (2 gamma2).
  uint32_t reciprocal;   // 2^49 / (2 gamma2), rounded up.
} rounding_t;

#define ROUNDING(high_values)                        \
  {(KPLUS_Q - 1) / 2 / (high_values), (high_values), \
   (uint32_t)((1ull << 49) / ((KPLUS_Q - 1) / (high_values)) + 1)}

// Algorithm 36, for r in [0, q). Returns r1 << kHighShift | (r0 + gamma2).
KPLUS_INLINE uint32_t decompose(rounding_t rounding, uint32_t r) {
  uint32_t shifted = r + rounding.gamma2 - 1;
  uint32_t high = multiply_high(shifted, rounding.reciprocal) >> 17;
  // The last interval wraps around to r1 = 0, with r0 one less.
  uint32_t wrap = (rounding.high_values << kHighShift) + 1;
  uint32_t ordinary = kplus_opaque(high < rounding.high_values);
  return r + (rounding.gamma2 - wrap) +
         high * ((1 << kHighShift) - 2 * rounding.gamma2) + ordinary * wrap;
}

// Algorithm 39, from Decompose(w) with c s2 taken off its low part, and c t0.
// The hint is 1 if their sum leaves the interval that belongs to w1.
KPLUS_INLINE uint32_t make_hint(rounding_t rounding, uint32_t parts,
                                uint32_t ct0) {
  uint32_t open_below = parts > kLowMask;
  return (parts & kLowMask) + ct0 - open_below >
         2 * rounding.gamma2 - open_below;
}

// Algorithm 40 for a hint of 1, on public data. Returns r1 << kHighShift.
KPLUS_INLINE uint32_t use_hint(rounding_t rounding, uint32_t parts) {
  uint32_t high = parts >> kHighShift, last = rounding.high_values - 1;
  if ((parts & kLowMask) > rounding.gamma2)
    return (high == last ? 0 : high + 1) << kHighShift;
  return (high == 0 ? last : high - 1) << kHighShift;
}

// Algorithm 35, for t in [0, q). Returns t1, and 2^12 - t0 as the key has it.
KPLUS_INLINE uint32_t power2round(uint32_t t, uint32_t *low) {
  uint32_t shifted = t + (1 << (kDroppedBits - 1)) - 1;
  *low = ~shifted & ((1 << kDroppedBits) - 1);
  return shifted >> kDroppedBits;
}

#endif  // KPLUS_HOST_MLDSA_FIELD_H_
