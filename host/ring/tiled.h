// The loop that builds a product from runs of the kernel. It follows parts.h or
// terms.h, which say what each run is given and where its result goes.

#ifndef KPLUS_HOST_RING_TILED_H_
#define KPLUS_HOST_RING_TILED_H_

#include "fold.h"

static KPLUS_NOINLINE kplus_status_t run_all(kplus_otbn_t *otbn,
                                             const lane_t *a, const lane_t *b,
                                             work_t *work) {
  const kplus_otbn_input_t inputs[] = {
      {kPolyA, work->operands[0], kOperandWords},
      {kPolyB, work->operands[1], kOperandWords}};
  // Where a part is shorter than the kernel's operand, zeros follow it.
  for (size_t i = 0; i < 2; ++i) {
    kplus_wipe(work->operands[i] + kGatheredWords,
               4 * (kOperandWords - kGatheredWords));
  }
  gather(work, a, b, 0);

  uint32_t outside = 0;
  for (size_t r = 0; r < kRunCount; ++r) {
    KPLUS_TRY(kplus_otbn_launch(otbn, &kEntry, inputs, 2, kRunBegins));
    // While OTBN runs, Ibex adds up the last result, checks the operands, and
    // gathers the next ones.
    if (r == 0) {
      kplus_wipe(work->sums, sizeof work->sums);
    } else {
      scatter(work, r - 1);
    }
    outside |= excess_during(r, a, b);
    if (r + 1 < kRunCount) {
      gather(work, a, b, r + 1);
    } else {
      kplus_wipe(work->operands, sizeof work->operands);
      KPLUS_TRY(accept(otbn, outside));
    }
    KPLUS_TRY(kplus_otbn_collect(otbn, &kEntry, kPolyResult, work->result,
                                 kResultWords));
  }
  scatter(work, kRunCount - 1);
  return kKplusOk;
}

KPLUS_ALWAYS_INLINE kplus_status_t multiply(kplus_otbn_t *otbn, const void *a,
                                            const void *b, void *workspace,
                                            void *out) {
  work_t *work = workspace;
  kplus_status_t status = otbn && a && b && work && out
                              ? run_all(otbn, a, b, work)
                              : kKplusBadArgument;
  if (status == kKplusOk) {
    fold(out, work->sums);
    kplus_wipe(work->result, sizeof work->result);
    kplus_wipe(work->sums, sizeof work->sums);
  } else {
    kplus_wipe(work, sizeof *work);
    kplus_wipe(out, kN * sizeof(residue_t));
  }
  return kplus_wipe_deep_stack(status);
}

#endif  // KPLUS_HOST_RING_TILED_H_
