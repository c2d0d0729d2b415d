#include "operands.h"

KPLUS_NOINLINE kplus_status_t kplus_check_range(kplus_otbn_t *otbn,
                                                const void *values, int32_t low,
                                                int32_t high) {
  const kplus_word_t *words = values;
  uint32_t outside = 0;
  KPLUS_UNROLL(4)
  for (size_t i = 0; i < KPLUS_N; ++i) {
    outside |= words[i] - (uint32_t)low > (uint32_t)(high - low);
  }
  // The caller is told, and a valid operand always gives 0.
  return kplus_declassified(outside) ? kplus_otbn_fail(otbn, kKplusOutOfRange)
                                     : kKplusOk;
}

kplus_status_t kplus_start_reduced(kplus_otbn_t *otbn,
                                   const kplus_otbn_entry_t *entry,
                                   const kplus_otbn_input_t *inputs,
                                   size_t count, otbn_sequence_t sequence) {
  if (!otbn || !inputs[0].words || !inputs[count - 1].words)
    return kKplusBadArgument;
  kplus_status_t status =
      kplus_otbn_launch(otbn, entry, inputs, count, sequence);
  for (size_t i = 0; status == kKplusOk && i < count; ++i) {
    status = kplus_check_range(otbn, inputs[i].words, 0, KPLUS_Q - 1);
  }
  return kplus_wipe_shallow_stack(status);
}
