// A product in the kernel's own ring, which is one run on the operands as they
// lie. It does not use the workspace.

#ifndef KPLUS_HOST_RING_DIRECT_H_
#define KPLUS_HOST_RING_DIRECT_H_

#include "norms.h"

static KPLUS_NOINLINE kplus_status_t run_once(kplus_otbn_t *otbn, const void *a,
                                              const void *b, void *out) {
  enum { kWords = kN * sizeof(lane_t) / 4 };
  KPLUS_TRY(kplus_otbn_claim(otbn, &kEntry, kRunBegins));
  kplus_otbn_write(kOtbnDmem + (uint32_t)kPolyA, a, kWords);
  kplus_otbn_write(kOtbnDmem + (uint32_t)kPolyB, b, kWords);
  kplus_otbn_execute(otbn, &kEntry);
  KPLUS_TRY(accept(otbn, excess_of_a(a) | excess_of_b(b)));
  return kplus_otbn_collect(otbn, &kEntry, kPolyResult, out, kWords);
}

KPLUS_ALWAYS_INLINE kplus_status_t multiply(kplus_otbn_t *otbn, const void *a,
                                            const void *b, void *workspace,
                                            void *out) {
  kplus_status_t status = otbn && a && b && workspace && out
                              ? run_once(otbn, a, b, out)
                              : kKplusBadArgument;
  if (status != kKplusOk) kplus_wipe(out, kN * sizeof(residue_t));
  return kplus_wipe_shallow_stack(status);
}

#endif  // KPLUS_HOST_RING_DIRECT_H_
