// Arithmetic modulo q on Ibex, with fractions: x is held as about 2^32 x/q, so
// that sums reduce themselves. An integer times a fraction is a fraction, and
// the upper word of a fraction times q is its integer again, if a bias of half
// a step has been added. gen/mlkem/firmware.py bounds how far each is off.

#ifndef KPLUS_HOST_MLKEM_IBEX_FIELD_H_
#define KPLUS_HOST_MLKEM_IBEX_FIELD_H_

#include "level.h"

// The constants, hidden, or the compiler multiplies by shifts and additions.
typedef struct kem_field {
  uint32_t q, bias, one;
} kem_field_t;

KPLUS_INLINE kem_field_t kem_field(void) {
  return (kem_field_t){kplus_opaque(KPLUS_MLKEM_Q),
                       kplus_opaque(KPLUS_MLKEM_BIAS),
                       kplus_opaque(KPLUS_MLKEM_ONE)};
}

// The integer in [0, q) of a biased fraction.
KPLUS_INLINE uint32_t integer_of(kem_field_t field, uint32_t biased) {
  return (uint32_t)((uint64_t)biased * field.q >> 32);
}

// A polynomial with a word for each coefficient: a fraction, or an integer in
// two's complement.
typedef struct kem_poly {
  uint32_t values[kCoefficients];
} kem_poly_t;

// A pair of the vector, ready for base products: b0, b1 and gamma b1, as
// fractions. The vector has pair 0 of each of its k polynomials, then pair 1.
typedef struct kem_factors {
  uint32_t first, second, twisted;
} kem_factors_t;

// The NTT (Algorithm 9) of integers below q in size, to biased fractions. With
// `scaled`, the result takes the factor that kplus_kem_dot and the inverse need
// of their vector.
void kplus_kem_ntt(kem_poly_t *poly, bool scaled);

// 128 times the inverse (Algorithm 10), on fractions without a bias.
void kplus_kem_inverse_ntt(kem_poly_t *poly);

// Makes a transform one polynomial of a vector of k, whose first pair is at
// `factors`. One that is not `scaled` takes the factor of kplus_kem_dot here.
void kplus_kem_set_factors(kem_factors_t *factors, size_t k,
                           const kem_poly_t *poly, bool scaled);

// The product of a vector and a row of k entries (Algorithm 11), as fractions
// without a bias. The row's coefficients are below 2^12.
void kplus_kem_dot(kem_poly_t *out, const uint32_t *row,
                   const kem_factors_t *vector, size_t k);

#endif  // KPLUS_HOST_MLKEM_IBEX_FIELD_H_
