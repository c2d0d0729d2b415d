// c t1 on Ibex, by adding one rotation of t1 for each term of c. Addresses
// follow c, so this is for verification alone.

#ifndef KPLUS_HOST_MLDSA_IBEX_SPARSE_H_
#define KPLUS_HOST_MLDSA_IBEX_SPARSE_H_

#include "level.h"

// Replaces a narrow c by what kplus_sparse_product takes.
void kplus_sparse_prepare(slot_t c);

// out = c t1 + KPLUS_WIDE_OFFSET. t1 is narrow, in a slot that is destroyed.
// `table` is 384 words.
void kplus_sparse_product(slot_t out, const slot_t c, slot_t t1,
                          uint32_t *table);

#endif  // KPLUS_HOST_MLDSA_IBEX_SPARSE_H_
