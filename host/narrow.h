// The narrow layout of the challenge kernels: 16-bit lanes, with coefficients
// n and n + 8 in one word. Each lane holds its value plus an offset.

#ifndef KPLUS_HOST_NARROW_H_
#define KPLUS_HOST_NARROW_H_

#include "kplus/constants.h"
#include "memory.h"

enum { kNarrowWords = KPLUS_N / 2, kBothLanes = 0x10001 };

// The coefficient in the low lane of word i.
KPLUS_INLINE size_t narrow_low(size_t i) { return i + (i & ~(size_t)7); }

// `narrow` may be `values`.
static inline void narrow_pack(uint32_t *narrow, const kplus_word_t *values,
                               uint32_t offset) {
  for (size_t i = 0; i < kNarrowWords; ++i) {
    const kplus_word_t *low = values + narrow_low(i);
    narrow[i] = low[0] + (low[8] << 16) + offset * kBothLanes;
  }
}

// Takes the bits `mask` << `shift` of each lane. `values` may be `narrow`.
static inline void narrow_unpack(kplus_word_t *values, const uint32_t *narrow,
                                 unsigned shift, uint32_t mask,
                                 uint32_t offset) {
  for (size_t i = kNarrowWords; i-- > 0;) {
    uint32_t word = narrow[i] >> shift;
    values[narrow_low(i) + 8] = (word >> 16 & mask) - offset;
    values[narrow_low(i)] = (word & mask) - offset;
  }
}

#endif  // KPLUS_HOST_NARROW_H_
