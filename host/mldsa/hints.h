// The hints as a signature holds them (FIPS 204, Algorithms 20 and 21): omega
// bytes that list the coefficients, then the end of each row's part of the
// list.

#ifndef KPLUS_HOST_MLDSA_HINTS_H_
#define KPLUS_HOST_MLDSA_HINTS_H_

#include "backend.h"

// From k public bitmaps with at most omega ones in all.
void kplus_pack_hints(const level_t *level, uint8_t *out,
                      const uint32_t *bitmaps);

// Whether Algorithm 21 accepts the encoding.
bool kplus_hints_valid(const level_t *level, const uint8_t *hints);

// Row i of an encoding that is valid.
KPLUS_INLINE hint_list_t hints_of_row(const level_t *level,
                                      const uint8_t *hints, size_t i) {
  const uint8_t *end = hints + level->omega + i;
  return (hint_list_t){hints + (i ? end[-1] : 0), hints + end[0]};
}

// Applies a hint to coefficient n of a packed w1, given its low part.
void kplus_apply_hint(const level_t *level, uint32_t *w1, size_t n,
                      uint32_t low);

#endif  // KPLUS_HOST_MLDSA_HINTS_H_
