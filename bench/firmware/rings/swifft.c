// SWIFFT's sum of 32 products on Ibex alone, by tables. The inputs are bits,
// and the keys and the sum are values at the roots w^(2i + 1), where w^8 = 2.
// Addresses follow the inputs, so this does not run in constant time.
//
// Byte k of an input holds its coefficients k, k + 8 and so on. A table gives
// their part of the values i < 8, two to a word. The values i + 8 r follow by a
// transform over k with the root w^16 = 4, which takes only shifts.

#include "modulo.h"

enum { kTerms = 32, kSide = 8, kPairs = kSide / 2 };

typedef struct swifft {
  // Entry 0 of each byte has 2^15 in its lower lane, so that lane is positive.
  uint32_t table[kPairs][256][kSide];
  int32_t keys[kPairs][kTerms][kSide][2];
  // What the sums start from: a multiple of q, less the keys times that 2^15.
  int32_t starts[kPairs][kSide][2];
} swifft_t;

KPLUS_INLINE void butterfly(uint32_t *sum, uint32_t *difference, uint32_t a,
                            uint32_t b) {
  *sum = a + b;
  *difference = a - b;
}

// From lanes within 128, to lanes within 21,760. 4^5 is written as -4.
KPLUS_INLINE void transform(uint32_t *x) {
  uint32_t even[4], odd[4], u, v, y, z;
  KPLUS_UNROLL(4)
  for (int k = 0; k < 4; ++k) butterfly(even + k, odd + k, x[k], x[k + 4]);
  butterfly(&u, &v, even[0], even[2]);
  butterfly(&y, &z, even[1], even[3]);
  butterfly(x, x + 4, u, y);
  butterfly(x + 2, x + 6, v, 16 * z);
  butterfly(&u, &v, odd[0], 16 * odd[2]);
  butterfly(x + 1, x + 5, u, 4 * (odd[1] + 16 * odd[3]));
  butterfly(x + 3, x + 7, v, 4 * (odd[3] + 16 * odd[1]));
}

// Value 2p + lane + 8r of the sum goes to out[p][r][lane], in [0, q).
void swifft_sum(uint32_t (*restrict out)[kSide][2], const swifft_t *restrict s,
                const uint8_t (*restrict inputs)[kSide]) {
  for (int p = 0; p < kPairs; ++p) {
    int32_t sums[kSide][2];
    KPLUS_UNROLL(16)
    for (int i = 0; i < 2 * kSide; ++i)
      sums[i / 2][i % 2] = s->starts[p][i / 2][i % 2];
    for (int term = 0; term < kTerms; ++term) {
      uint32_t x[kSide];
      KPLUS_UNROLL(8)
      for (int k = 0; k < kSide; ++k) x[k] = inputs[term][k];
      KPLUS_UNROLL(8)
      for (int k = 0; k < kSide; ++k) {
        const uint32_t *entries = s->table[p][x[k]];
        KPLUS_HIDDEN(entries);
        x[k] = entries[k];
      }
      transform(x);
      const int32_t (*keys)[2] = s->keys[p][term];
      KPLUS_HIDDEN(keys);
      KPLUS_UNROLL(8)
      for (int r = 0; r < kSide; ++r) {
        sums[r][0] += (int32_t)(x[r] & 0xffff) * keys[r][0];
        sums[r][1] += ((int32_t)x[r] >> 16) * keys[r][1];
      }
    }
    KPLUS_UNROLL(16)
    for (int i = 0; i < 2 * kSide; ++i)
      out[p][i / 2][i % 2] = modulo_q((uint32_t)sums[i / 2][i % 2]);
  }
}
