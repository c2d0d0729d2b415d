// The forms that a polynomial takes in ML-DSA. Each is a type of its own, so
// that the compiler refuses one in place of another.
//
// Memory is short, so every polynomial lives in a slot of the workspace, which
// holds one form after another.

#ifndef KPLUS_HOST_MLDSA_FORMS_H_
#define KPLUS_HOST_MLDSA_FORMS_H_

#include "../narrow.h"

// An element of the ring, in natural order. Each use states its range.
typedef KPLUS_VIEW ring_poly { uint32_t coefficients[KPLUS_N]; }
ring_poly_t;

// The NTT of one: values in [0, q), each times KPLUS_TRANSFORM_FACTOR.
typedef KPLUS_VIEW ntt_poly { uint32_t scaled[KPLUS_N]; }
ntt_poly_t;

// An entry of the matrix A: values in [0, q), each times KPLUS_MATRIX_FACTOR.
typedef KPLUS_VIEW matrix_entry { uint32_t scaled[KPLUS_N]; }
matrix_entry_t;

// A sum of pointwise products of those two, such as a row of A y. The factors
// are gone, and the values are in [0, 64q).
typedef KPLUS_VIEW row_poly { uint32_t values[KPLUS_N]; }
row_poly_t;

// The low parts of a row of w, as field.h's `decompose` gives them.
typedef KPLUS_VIEW low_poly { uint32_t parts[KPLUS_N]; }
low_poly_t;

typedef union __attribute__((may_alias)) slot {
  ring_poly_t ring;
  ntt_poly_t ntt;
  matrix_entry_t entry;
  row_poly_t row;
  low_poly_t low;
  narrow_poly_t narrow[2];
  wide_poly_t wide;
  uint32_t words[KPLUS_N];  // Packed fields, or bitmaps.
} slot_t;

// So consecutive slots that hold the same form are also an array of that form.
_Static_assert(sizeof(slot_t) == 4 * KPLUS_N,
               "a slot has a word for each coefficient");

// The slot in which a polynomial of any of these forms lives.
KPLUS_INLINE slot_t *slot_of(void *poly) { return poly; }

#endif  // KPLUS_HOST_MLDSA_FORMS_H_
