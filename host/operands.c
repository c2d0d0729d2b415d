#include "operands.h"

kplus_status_t kplus_check_range(kplus_otbn_t *otbn, const void *values,
                                 int32_t low, int32_t high) {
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
                                   size_t count) {
  KPLUS_TRY(kplus_otbn_start(otbn, entry, inputs, count));
  for (size_t i = 0; i < count; ++i) {
    KPLUS_TRY(kplus_check_range(otbn, inputs[i].words, 0, KPLUS_Q - 1));
  }
  return kKplusOk;
}
