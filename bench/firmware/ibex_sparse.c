// c t1 on Ibex, by adding one rotation of t1 for each term of c: the rival of
// the Ibex backend's NTT. Addresses follow c, so it could only serve
// verification.
//
// A negated coefficient enters as 1023 - t1, so every addend is positive and
// 60 of them fit 16 bits: one word sums coefficients n and n + 128 at once.

#include "mldsa/forms.h"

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

enum { kLargest = KPLUS_T1_BOUND - 1, kHalf = KPLUS_N / 2, kBlock = 16 };

// Fills in the rest of `c` from its member `narrow`.
void sparse_prepare(sparse_challenge_t *c) {
  uint32_t plus = 0, minus = 0;
  for (uint32_t n = 0; n < KPLUS_N; ++n) {
    uint32_t lane = c->narrow.words[n / 16 * 8 + n % 8] >> (n & 8) * 2 & 0xffff;
    if (lane > KPLUS_NARROW_OFFSET) c->starts[plus++] = KPLUS_N - n;
    if (lane < KPLUS_NARROW_OFFSET)
      c->starts[KPLUS_CHALLENGE_WEIGHT - ++minus] = KPLUS_N - n;
    c->negated[n] = (uint8_t)(minus - plus);
  }
  // The negative terms up to n are negated, and the positive ones past it.
  for (size_t n = 0; n < KPLUS_N; ++n) c->negated[n] += (uint8_t)plus;
  c->plus = plus;
  c->minus = minus;
}

KPLUS_INLINE void accumulate(uint32_t *sums, const uint32_t *table,
                             const uint32_t *starts, size_t count,
                             uint32_t sign) {
  for (const uint32_t *end = starts + count; starts != end; ++starts) {
    KPLUS_UNROLL(8)
    for (size_t i = 0; i < kBlock; i += 2) {
      uint32_t first = (table + *starts)[i], second = (table + *starts)[i + 1];
      __asm__(""
              : "+r"(first),
                "+r"(second));  // Two loads, so that neither stalls.
      sums[i] += sign * first;
      sums[i + 1] += sign * second;
    }
  }
}

// The lanes of t1 have no offset, and its whole slot is destroyed.
void sparse_product(wide_poly_t *product, const sparse_challenge_t *c,
                    narrow_poly_t *t1, rotations_t *rotations) {
  uint32_t *out = product->words, *table = rotations->words,
           *fields = slot_of(t1)->words;
  const uint32_t *last = c->starts + KPLUS_CHALLENGE_WEIGHT;
  // Word 256 + n holds coefficients n and n + 128, for n from -256.
  narrow_unpack(fields, t1, 0, 0xffff, 0);
  for (size_t n = 0; n < kHalf; ++n) {
    uint32_t word = fields[n] | fields[kHalf + n] << 16;
    table[KPLUS_N + n] = word;
    table[kHalf + n] = word << 16 | (kLargest - (word >> 16));
    table[n] = kLargest * kBothLanes - word;
  }
  for (size_t n = 0; n < kHalf; n += kBlock) {
    uint32_t sums[kBlock];
    KPLUS_UNROLL(16)
    for (size_t i = 0; i < kBlock; ++i)
      sums[i] = c->minus * kLargest * kBothLanes;
    accumulate(sums, table + n, c->starts, c->plus, 1);
    accumulate(sums, table + n, last - c->minus, c->minus, UINT32_MAX);
    KPLUS_UNROLL(16)
    for (size_t i = 0; i < kBlock; ++i) {
      out[n + i] = KPLUS_WIDE_OFFSET + (sums[i] & 0xffff) -
                   kLargest * (uint32_t)c->negated[n + i];
      out[kHalf + n + i] = KPLUS_WIDE_OFFSET + (sums[i] >> 16) -
                           kLargest * (uint32_t)c->negated[kHalf + n + i];
    }
  }
}
