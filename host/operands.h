// What the files behind kplus/poly.h share.

#ifndef KPLUS_HOST_OPERANDS_H_
#define KPLUS_HOST_OPERANDS_H_

#include "kplus/images.h"
#include "kplus/poly.h"
#include "otbn_handle.h"
#include "stack.h"

// A polynomial of any type, or NULL, as the input that goes to `address`.
static inline kplus_otbn_input_t kplus_operand_at(uint32_t address,
                                                  const void *poly) {
  return (kplus_otbn_input_t){address, poly, KPLUS_N};
}

// Fails unless all 256 `values` are in [low, high]. A kernel is safe on any
// input, so the callers check while OTBN runs, where it costs nothing.
kplus_status_t kplus_check_range(kplus_otbn_t *otbn, const void *values,
                                 int32_t low, int32_t high);

// All of a public start on a polynomial in [0, q), or on two.
kplus_status_t kplus_start_reduced(kplus_otbn_t *otbn,
                                   const kplus_otbn_entry_t *entry,
                                   const kplus_otbn_input_t *inputs,
                                   size_t count, otbn_sequence_t sequence);

#endif  // KPLUS_HOST_OPERANDS_H_
