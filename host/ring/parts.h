// The runs of one product, by Karatsuba's method. Part i of an operand is its
// coefficients i, i + kParts, i + 2 kParts and so on.

#ifndef KPLUS_HOST_RING_PARTS_H_
#define KPLUS_HOST_RING_PARTS_H_

#include "norms.h"
#include "residues.h"
#include "workspace.h"

enum {
  // The coefficients that one group of lanes of every part covers.
  kSpan = kGroup * kParts,
  // Those past the last whole span. Zeros fill them up to one more.
  kRest = kN % kSpan,
  kGatheredWords = (kN + kSpan - 1) / kSpan * kGroup / kLanesAWord,
};

// One group of the sum of `count` parts, from the span at `from`.
KPLUS_INLINE void gather_group(kplus_word_t *to, const lane_t *from,
                               const uint8_t *parts, size_t count,
                               bool centre) {
  // A sum is centred by reducing it with q/2 added.
  const uint32_t half = centre ? kQ / 2 : 0;
  uint32_t sums[kGroup] = {half, half, half, half};
  KPLUS_UNROLL(8)
  for (size_t i = 0; i < count; ++i) {
    const lane_t *part = from + parts[i];
    KPLUS_HIDDEN(part);  // Or GCC works out each coefficient's address anew.
    uint32_t x[kGroup];
    KPLUS_UNROLL(4)
    for (size_t g = 0; g < kGroup; ++g) x[g] = (uint32_t)part[kParts * g];
    KPLUS_LOADED(x[0], x[1]);
    KPLUS_LOADED(x[2], x[3]);
    KPLUS_UNROLL(4)
    for (size_t g = 0; g < kGroup; ++g) {
      sums[g] = centre && !kLazy ? combined(sums[g], lifted(x[g]), false)
                                 : sums[g] + x[g];
    }
  }
  KPLUS_UNROLL(4)
  for (size_t g = 0; g < kGroup; ++g) {
    if (centre) sums[g] = reduced(sums[g]) - half;
  }
  store_group(to, sums);
}

// The whole spans of the sum. `count` and `centre` are constants in each copy.
KPLUS_INLINE void gather_spans(kplus_word_t *to, const lane_t *from,
                               const run_t *run, size_t count, bool centre) {
  // A copy, which no store below can be taken to change.
  uint8_t parts[sizeof run->parts] = {0};
  KPLUS_UNROLL(8)
  for (size_t i = 0; i < count; ++i) parts[i] = run->parts[i];
  KPLUS_UNROLL(2)
  for (const lane_t *end = from + (kN - kRest); from != end;
       from += kSpan, to += kGroup / kLanesAWord)
    gather_group(to, from, parts, count, centre);
}

// A run sums 1, 2, 4 or 8 parts.
KPLUS_INLINE void gather_sum(kplus_word_t *to, const lane_t *from,
                             const run_t *run, bool centre) {
  if (kMostSummed >= 8 && run->count == 8) {
    gather_spans(to, from, run, 8, centre);
  } else if (kMostSummed >= 4 && run->count == 4) {
    gather_spans(to, from, run, 4, centre);
  } else {
    gather_spans(to, from, run, 2, centre);
  }
}

static KPLUS_NOINLINE KPLUS_WORD_ALIGNED void gather_operand(kplus_word_t *to,
                                                             const lane_t *from,
                                                             const run_t *run,
                                                             bool centre) {
  centre = centre && run->count > 1;
  if (kMostSummed == 1 || run->count == 1) {
    gather_spans(to, from, run, 1, false);
  } else if ((kCentreA || kCentreB) && centre) {
    gather_sum(to, from, run, true);
  } else {
    gather_sum(to, from, run, false);
  }
  if (kRest != 0) {
    lane_t span[kSpan];
    for (size_t i = 0; i < kSpan; ++i)
      span[i] = (int)i < kRest ? from[kN - kRest + i] : 0;
    gather_group(to + (kGatheredWords - kGroup / kLanesAWord), span, run->parts,
                 run->count, centre);
  }
}

// Writes the first kGatheredWords of each operand of run r.
KPLUS_INLINE void gather(work_t *work, const lane_t *a, const lane_t *b,
                         size_t r) {
  gather_operand(work->operands[0], a, &kRuns[r], kCentreA);
  gather_operand(work->operands[1], b, &kRuns[r], kCentreB);
}

// Adds the result to every kParts-th of the sums, or subtracts it.
KPLUS_INLINE void add_result(kplus_word_t *sums, const stored_lane_t *result,
                             bool subtract) {
  enum { kTurn = 8 };
  _Static_assert(kResultLanes % kTurn == 0, "a result is whole turns");
  for (const stored_lane_t *end = result + kResultLanes; result != end;
       result += kTurn, sums += kTurn * kParts) {
    uint32_t x[kTurn], sum[kTurn];
    KPLUS_UNROLL(8)
    for (size_t i = 0; i < kTurn; ++i) {
      x[i] = result[i];
      sum[i] = sums[kParts * i];
    }
    KPLUS_UNROLL(8)
    for (size_t i = 0; i < kTurn; ++i) KPLUS_LOADED(x[i], sum[i]);
    KPLUS_UNROLL(8)
    for (size_t i = 0; i < kTurn; ++i)
      sums[kParts * i] = combined(sum[i], x[i], subtract);
  }
}

// Adds up the result of run r.
static KPLUS_NOINLINE KPLUS_WORD_ALIGNED void scatter(work_t *work, size_t r) {
  const run_t *run = &kRuns[r];
  const stored_lane_t *result = (const stored_lane_t *)work->result;
  const uint8_t *exponent = run->exponents;
  for (size_t i = 0; i < run->plus; ++i)
    add_result(work->sums + *exponent++, result, false);
  for (size_t i = 0; i < run->minus; ++i)
    add_result(work->sums + *exponent++, result, true);
}

// The share of the check that is made during run r. The first run has no result
// to add up, and the last has no operands to gather.
KPLUS_INLINE uint32_t excess_during(size_t r, const lane_t *a,
                                    const lane_t *b) {
  return (r == 0 ? excess_of_b(b) : 0) |
         (r == kRunCount - 1 ? excess_of_a(a) : 0);
}

#endif  // KPLUS_HOST_RING_PARTS_H_
