// The layouts in which the challenge kernels take and give polynomials.

#ifndef KPLUS_HOST_NARROW_H_
#define KPLUS_HOST_NARROW_H_

#include "kplus/constants.h"
#include "memory.h"

enum { kNarrowWords = KPLUS_N / 2, kBothLanes = 0x10001 };

// A narrow polynomial has 16-bit lanes, with coefficients i and i + 8 in one
// word. Each lane holds its value plus an offset. A paired one holds two
// polynomials: the first in each lane's low byte, and the second above it.
typedef KPLUS_VIEW narrow_poly { uint32_t words[kNarrowWords]; }
narrow_poly_t;

// A product that is too large for 16 bits, in natural order. Each word holds
// its coefficient plus KPLUS_WIDE_OFFSET.
typedef KPLUS_VIEW wide_poly { uint32_t words[KPLUS_N]; }
wide_poly_t;

// The coefficient in the low lane of word i.
KPLUS_INLINE size_t narrow_low(size_t i) { return i + (i & ~(size_t)7); }

// `narrow` may start where `values` does.
static inline void narrow_pack(narrow_poly_t *narrow,
                               const kplus_word_t *values, uint32_t offset) {
  for (size_t i = 0; i < kNarrowWords; ++i) {
    const kplus_word_t *low = values + narrow_low(i);
    narrow->words[i] = low[0] + (low[8] << 16) + offset * kBothLanes;
  }
}

// Takes the bits `mask` << `shift` of each lane. `values` may start where
// `narrow` does.
static inline void narrow_unpack(kplus_word_t *values,
                                 const narrow_poly_t *narrow, unsigned shift,
                                 uint32_t mask, uint32_t offset) {
  for (size_t i = kNarrowWords; i-- > 0;) {
    uint32_t word = narrow->words[i] >> shift;
    values[narrow_low(i) + 8] = (word >> 16 & mask) - offset;
    values[narrow_low(i)] = (word & mask) - offset;
  }
}

#endif  // KPLUS_HOST_NARROW_H_
