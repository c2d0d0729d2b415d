// The forms that a polynomial takes in ML-DSA. Each is a type of its own, so
// that the compiler refuses one in place of another.
//
// Memory is short, so every polynomial lives in a slot of the workspace, which
// holds one form after another. A function that changes a polynomial's form in
// place takes the old form and returns the new one, in the same slot.

#ifndef KPLUS_HOST_MLDSA_FORMS_H_
#define KPLUS_HOST_MLDSA_FORMS_H_

#include "../narrow.h"

// An element of the ring, in natural order. Each use states its range.
typedef KPLUS_VIEW ring_poly { uint32_t coefficients[KPLUS_N]; }
ring_poly_t;

// The NTT of one, times a factor that the backend chooses.
typedef KPLUS_VIEW ntt_poly { uint32_t values[KPLUS_N]; }
ntt_poly_t;

// An entry of the matrix A: values in [0, q), each times KPLUS_MATRIX_FACTOR.
typedef KPLUS_VIEW matrix_entry { uint32_t scaled[KPLUS_N]; }
matrix_entry_t;

// The unsigned fields that a key or a signature stores, one in each word: for
// example eta - s, or gamma1 - z.
typedef KPLUS_VIEW field_poly { uint32_t fields[KPLUS_N]; }
field_poly_t;

// Those fields packed, as the key or the signature has them.
typedef KPLUS_VIEW packed_poly { uint32_t words[KPLUS_N]; }
packed_poly_t;

// Each coefficient's high and low part, as field.h's `decompose` returns them.
typedef KPLUS_VIEW decomposed_poly { uint32_t parts[KPLUS_N]; }
decomposed_poly_t;

// Each coefficient's hint, 0 or 1.
typedef KPLUS_VIEW hint_poly { uint32_t bits[KPLUS_N]; }
hint_poly_t;

// A polynomial of s1 or s2, or a pair of them, as the backend multiplies it by
// a challenge. Only the backend knows the layout.
typedef KPLUS_VIEW prepared_poly { uint32_t words[KPLUS_N]; }
prepared_poly_t;

typedef union __attribute__((may_alias)) slot {
  ring_poly_t ring;
  ntt_poly_t ntt;
  matrix_entry_t entry;
  field_poly_t fields;
  packed_poly_t packed;
  decomposed_poly_t decomposed;
  hint_poly_t hints;
  prepared_poly_t prepared;
  narrow_poly_t narrow;
  wide_poly_t wide;
} slot_t;

// So consecutive slots that hold the same form are also an array of that form,
// unless it is the narrow one.
_Static_assert(sizeof(slot_t) == 4 * KPLUS_N,
               "a slot has a word for each coefficient");

// The slot in which a polynomial of any of these forms lives.
KPLUS_INLINE slot_t *slot_of(void *poly) { return poly; }

#endif  // KPLUS_HOST_MLDSA_FORMS_H_
