// One coefficient at a time: reduction and rounding, with no branch or
// division.

#ifndef KPLUS_HOST_MLDSA_FIELD_H_
#define KPLUS_HOST_MLDSA_FIELD_H_

#include "../memory.h"
#include "kplus/constants.h"

enum { kDroppedBits = 13 };

KPLUS_ALWAYS_INLINE uint32_t multiply_high(uint32_t a, uint32_t b) {
  return (uint32_t)((uint64_t)a * b >> 32);
}

// For |x| <= 2^31 - 2^22 - 1, a residue below 3q/4 in size.
KPLUS_INLINE int32_t centred(int32_t x) {
  return x - ((x + (1 << (KPLUS_Q_BITS - 1))) >> KPLUS_Q_BITS) * KPLUS_Q;
}

// The smaller and the larger of two words below 2^31, or of any two where Ibex
// has an instruction for it. Plain C could compile to a branch.
#ifdef __riscv_zbb
KPLUS_ALWAYS_INLINE uint32_t smaller(uint32_t a, uint32_t b) {
  __asm__("minu %0, %1, %2" : "=r"(a) : "r"(a), "r"(b));
  return a;
}
KPLUS_ALWAYS_INLINE uint32_t larger(uint32_t a, uint32_t b) {
  __asm__("maxu %0, %1, %2" : "=r"(a) : "r"(a), "r"(b));
  return a;
}
#else
KPLUS_ALWAYS_INLINE uint32_t smaller(uint32_t a, uint32_t b) {
  return b + ((a - b) & kplus_opaque(0 - ((a - b) >> 31)));
}
KPLUS_ALWAYS_INLINE uint32_t larger(uint32_t a, uint32_t b) {
  return a + b - smaller(a, b);
}
#endif

// From (-q, q) to [0, q).
KPLUS_INLINE uint32_t positive(int32_t x) {
#ifdef __riscv_zbb
  return smaller((uint32_t)x, (uint32_t)x + KPLUS_Q);
#else
  return (uint32_t)x + (kplus_opaque((uint32_t)(x >> 31)) & KPLUS_Q);
#endif
}

// The least and the greatest of some words. All lie within 2^30 of one another,
// and so does the `middle` that it starts from.
typedef struct extent {
  uint32_t least, greatest;
} extent_t;

KPLUS_INLINE extent_t extent_from(uint32_t middle) {
  return (extent_t){middle, middle};
}

KPLUS_ALWAYS_INLINE void extend(extent_t *extent, uint32_t x) {
  extent->least = smaller(extent->least, x);
  extent->greatest = larger(extent->greatest, x);
}

// 1 if all are from `first` to `last`, ends included, and otherwise 0.
KPLUS_INLINE uint32_t extent_within(extent_t extent, uint32_t first,
                                    uint32_t last) {
  return ~((extent.least - first) | (last - extent.greatest)) >> 31;
}

// A sum S of up to seven products a y, for a and y in [0, q). They come times
// 205 and times 5, so the sum that is taken is 1025 S. Its low word gives S
// modulo 2^32, since 1025 is odd. And 1025q is just below 2^33, so half of its
// high word is just below S / q.
typedef struct product_sum {
  uint32_t low, high;
} product_sum_t;

KPLUS_ALWAYS_INLINE void add_product(product_sum_t *sum, uint32_t scaled_a,
                                     uint32_t scaled_y) {
  sum->low += scaled_a * scaled_y;
  sum->high += multiply_high(scaled_a, scaled_y);
}

// A residue of S, below 8q for each term.
KPLUS_ALWAYS_INLINE uint32_t reduce_sum(product_sum_t sum) {
  return sum.low * KPLUS_FACTORS_INVERSE - (sum.high >> 1) * KPLUS_Q;
}

// Algorithm 36, for a residue r below 3q/4 in size. Returns r1, and sets `low`
// to 2 (r0 + gamma2), less 1 unless r1 is 0.
//
// In that form one comparison gives a hint. Adding d to r leaves r1 as it is
// just when low + 2d is from 0 to 4 gamma2: r0 + d may reach -gamma2 only if r1
// is 0, because that interval is longer by one.
KPLUS_INLINE uint32_t decompose(int32_t r, uint32_t gamma2, uint32_t reciprocal,
                                uint32_t *low) {
  uint32_t shifted = positive(r + (int32_t)gamma2);
  uint32_t high = multiply_high(shifted, reciprocal) >> 17;
  *low = 2 * shifted - 4 * gamma2 * high - kplus_opaque(high != 0);
  return high;
}

// `decompose` needs this. It is rounded down, so that a multiple of 2 gamma2
// falls into the interval below it.
#define GAMMA2_RECIPROCAL(gamma2) ((uint32_t)((1ull << 48) / (gamma2)))

// Algorithm 39, from a low part in that form, less c s2 and plus c t0.
KPLUS_INLINE uint32_t make_hint(uint32_t low, uint32_t gamma2) {
  return low > 4 * gamma2;
}

// Algorithm 40 for a hint of 1, on public data. r1 has `values` values.
KPLUS_INLINE uint32_t use_hint(uint32_t high, uint32_t low, uint32_t gamma2,
                               uint32_t values) {
  if (low > 2 * gamma2) return high + 1 == values ? 0 : high + 1;
  return (high ? high : values) - 1;
}

// Algorithm 35, for t in [0, q). Returns t1, and 2^12 - t0 as the key has it.
KPLUS_INLINE uint32_t power2round(uint32_t t, uint32_t *low) {
  uint32_t shifted = t + (1 << (kDroppedBits - 1)) - 1;
  *low = ~shifted & ((1 << kDroppedBits) - 1);
  return shifted >> kDroppedBits;
}

#endif  // KPLUS_HOST_MLDSA_FIELD_H_
