// Copying a polynomial to or from an image that holds it in strided order, in
// which word 16r + j is coefficient 16j + r. Ibex moves single words anyway, so
// these reorder them at no cost. OTBN must be idle for both.

#ifndef KPLUS_HOST_STRIDED_H_
#define KPLUS_HOST_STRIDED_H_

#include "kplus/poly.h"

void kplus_write_strided(uint32_t address, const kplus_poly_t *poly);
void kplus_read_strided(uint32_t address, kplus_poly_t *poly);

#endif  // KPLUS_HOST_STRIDED_H_
