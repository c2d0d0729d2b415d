// A times a vector, a row at a time. The backend transforms while Ibex samples
// and multiplies pointwise: sending both factors to OTBN would take Ibex as
// long as multiplying them.

#ifndef KPLUS_HOST_MLDSA_MATRIX_H_
#define KPLUS_HOST_MLDSA_MATRIX_H_

#include "session.h"

// Samples all of A, for a session that has room for it.
void kplus_sample_matrix(session_t *session);

// Starts y[j] = NTT(in), and samples ahead while the backend works.
void kplus_transform_column(session_t *session, slot_t *y, size_t j,
                            const ring_poly_t *in);

// Takes the slots in which the rows are made one after another. There are at
// least two, for `out` and `spare` below, and room for a row of A if that
// helps.
slot_t *kplus_take_row_slots(session_t *session);

// out = row i of A y. The rows are taken in order. `spare` may be destroyed,
// but not before y[0] has been read, so for the last row it may be that slot.
void kplus_multiply_row(session_t *session, row_poly_t *out, size_t i,
                        const slot_t *y, slot_t *spare);

#endif  // KPLUS_HOST_MLDSA_MATRIX_H_
