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

// A polynomial has a word for each coefficient, and one of three forms. A
// transform works in place, and returns the same memory in its new form.

// In order, and in two's complement.
typedef KPLUS_VIEW kem_integers { uint32_t values[kCoefficients]; }
kem_integers_t;

// Fractions in the NTT domain. Those from the NTT are biased, and those from a
// product are not.
typedef KPLUS_VIEW kem_transform { uint32_t values[kCoefficients]; }
kem_transform_t;

// Fractions in order, without a bias.
typedef KPLUS_VIEW kem_fractions { uint32_t values[kCoefficients]; }
kem_fractions_t;

typedef union kem_poly {
  kem_integers_t integers;
  kem_transform_t transform;
} kem_poly_t;

// A pair of the vector, ready for base products: b0, b1 and gamma b1, as
// fractions. The vector has pair 0 of each of its k polynomials, then pair 1.
typedef struct kem_factors {
  uint32_t first, second, twisted;
} kem_factors_t;

// The NTT (Algorithm 9) of integers below q in size, to biased fractions. With
// `scaled`, the result takes the factor that kplus_kem_dot and the inverse need
// of their vector.
kem_transform_t *kplus_kem_ntt(kem_integers_t *poly, bool scaled);

// 128 times the inverse (Algorithm 10), on fractions without a bias.
kem_fractions_t *kplus_kem_inverse_ntt(kem_transform_t *poly);

// Makes a transform one polynomial of a vector of k, whose first pair is at
// `factors`. One that is not `scaled` takes the factor of kplus_kem_dot here.
void kplus_kem_set_factors(kem_factors_t *factors, size_t k,
                           const kem_transform_t *poly, bool scaled);

// The product of a vector and a row of k entries (Algorithm 11), as fractions
// without a bias. The row's coefficients are below 2^12.
void kplus_kem_dot(kem_transform_t *out, const uint32_t *row,
                   const kem_factors_t *vector, size_t k);

#endif  // KPLUS_HOST_MLKEM_IBEX_FIELD_H_
