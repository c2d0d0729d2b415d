// Products by an image that holds its polynomials in strided order, in which
// word 16r + j is coefficient 16j + r. Ibex moves single words anyway, so the
// copy loops reorder them at no cost.

#ifndef KPLUS_HOST_STRIDED_H_
#define KPLUS_HOST_STRIDED_H_

#include "kplus/poly.h"

// As kplus_poly_mul_start, for pointers that are not NULL.
kplus_status_t kplus_strided_start(kplus_otbn_t *otbn,
                                   const kplus_multiplier_t *method,
                                   const kplus_poly_t *a,
                                   const kplus_poly_t *b);

// As kplus_poly_mul_finish, for pointers that are not NULL.
kplus_status_t kplus_strided_finish(kplus_otbn_t *otbn,
                                    const kplus_multiplier_t *method,
                                    kplus_poly_t *out);

#endif  // KPLUS_HOST_STRIDED_H_
