// The runs of a sum of products in a small ring, modulo X^n + 1. Each adds up
// g = kOperandLanes / n products at once. Its operands are
//
//   the sum of X^j a_j(X^g), and the sum of X^(g - 1 - j) b_j(X^g),
//
// over j < g. In their product, only a_j b_j meets X^(g - 1) times a power of
// X^g. So every g-th coefficient of it belongs to the sum of those.

#ifndef KPLUS_HOST_RING_TERMS_H_
#define KPLUS_HOST_RING_TERMS_H_

#include "norms.h"
#include "residues.h"
#include "workspace.h"

enum { kTermsARun = kOperandLanes / kN, kGatheredWords = kOperandWords };
_Static_assert(kTermsARun % kGroup == 0, "the terms of a run are whole groups");

KPLUS_INLINE void interleave(kplus_word_t *to, const lane_t *terms,
                             bool backwards) {
  KPLUS_UNROLL(4)
  for (const lane_t *end = terms + kN; terms != end; ++terms) {
    for (size_t j = 0; j < kTermsARun;
         j += kGroup, to += kGroup / kLanesAWord) {
      uint32_t x[kGroup];
      KPLUS_UNROLL(4)
      for (size_t g = 0; g < kGroup; ++g)
        x[g] =
            (uint32_t)terms[kN * (backwards ? kTermsARun - 1 - j - g : j + g)];
      KPLUS_LOADED(x[0], x[1]);
      KPLUS_LOADED(x[2], x[3]);
      store_group(to, x);
    }
  }
}

// Writes the operands of run r.
static KPLUS_NOINLINE KPLUS_WORD_ALIGNED void gather(work_t *work,
                                                     const lane_t *a,
                                                     const lane_t *b,
                                                     size_t r) {
  interleave(work->operands[0], a + kOperandLanes * r, false);
  interleave(work->operands[1], b + kOperandLanes * r, true);
}

// Adds up the result of a run.
static KPLUS_NOINLINE KPLUS_WORD_ALIGNED void scatter(work_t *work, size_t r) {
  (void)r;
  const stored_lane_t *result = (const stored_lane_t *)work->result;
  KPLUS_UNROLL(4)
  for (size_t i = 0; i < kN; ++i) {
    work->sums[i] =
        combined(work->sums[i], result[kTermsARun * (i + 1) - 1], false);
  }
}

// Each run's terms are checked while it runs.
KPLUS_INLINE uint32_t excess_during(size_t r, const lane_t *a,
                                    const lane_t *b) {
  uint32_t outside = 0;
  for (size_t j = kTermsARun * r; j < kTermsARun * (r + 1); ++j)
    outside |= excess_of_a(a + kN * j) | excess_of_b(b + kN * j);
  return outside;
}

#endif  // KPLUS_HOST_RING_TERMS_H_
