// The end of a product: the sums are reduced by the ring's modulus, and by q.

#ifndef KPLUS_HOST_RING_FOLD_H_
#define KPLUS_HOST_RING_FOLD_H_

#include "residues.h"
#include "workspace.h"

// Writes `count` coefficients of the product, from the sums at the same place.
// With X^n = kWrapSign + kWrapX X, coefficient i takes sum n + i, and perhaps
// the one before it.
KPLUS_INLINE void fold_group(uint32_t *values, const kplus_word_t *sums,
                             size_t count) {
  uint32_t upper[kGroup] = {0}, before = kWrapX ? sums[kN - 1] : 0;
  KPLUS_UNROLL(4)
  for (size_t i = 0; i < count; ++i) {
    values[i] = sums[i];
    if (kPadded) upper[i] = sums[kN + i];
  }
  KPLUS_UNROLL(4)
  for (size_t i = 0; i < count; ++i) {
    if (kPadded) values[i] = combined(values[i], upper[i], kWrapSign < 0);
    if (kWrapX) values[i] = combined(values[i], before, false);
    before = upper[i];
    values[i] = reduced(values[i]);
  }
}

// Destroys the sums.
static KPLUS_NOINLINE KPLUS_WORD_ALIGNED void fold(void *out,
                                                   kplus_word_t *sums) {
  // Without padding, the kernel has wrapped all but the last few sums.
  for (size_t i = kN; !kPadded && i < kSumCount; ++i)
    sums[i - kN] = combined(sums[i - kN], sums[i], true);
  // Coefficient 0 has no sum before sum n, but will take sum n - 1.
  if (kWrapX) sums[0] = combined(sums[0], sums[kN - 1], true);

  kplus_word_t *to = out;
  uint32_t values[kGroup] = {0};
  KPLUS_UNROLL(2)
  for (const kplus_word_t *end = sums + (kN - kN % kGroup); sums != end;
       sums += kGroup, to += kGroup / kLanesAWord) {
    fold_group(values, sums, kGroup);
    store_group(to, values);
  }
  fold_group(values, sums, kN % kGroup);
  for (size_t i = 0; i != kN % kGroup; ++i)
    ((stored_lane_t *)to)[i] = (residue_t)values[i];
}

#endif  // KPLUS_HOST_RING_FOLD_H_
