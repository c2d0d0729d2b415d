// What the files behind kplus/poly.h share.

#ifndef KPLUS_HOST_OPERANDS_H_
#define KPLUS_HOST_OPERANDS_H_

#include "kplus/images.h"
#include "kplus/poly.h"
#include "otbn_bus.h"

// What kplus_otbn_t's `scratchpad` holds, if not a sum's number of terms.
enum { kHoldsChallenge = 0x100, kHoldsChallengeSums };

// Fails unless all 256 `values` are in [low, high]. A kernel is safe on any
// input, so the callers check while OTBN runs, where it costs nothing.
kplus_status_t kplus_check_range(kplus_otbn_t *otbn, const void *values,
                                 int32_t low, int32_t high);

// Starts a run on a polynomial in [0, q), or on two.
kplus_status_t kplus_start_reduced(kplus_otbn_t *otbn,
                                   const kplus_otbn_entry_t *entry,
                                   const kplus_otbn_input_t *inputs,
                                   size_t count);

// For a blocking call whose start has failed.
static inline kplus_status_t kplus_zeroed(kplus_status_t status, void *out,
                                          size_t size) {
  kplus_wipe(out, size);
  return status;
}

#endif  // KPLUS_HOST_OPERANDS_H_
