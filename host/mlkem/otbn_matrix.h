// The OTBN backend's matrix A. It is sampled into the workspace an entry after
// another, whenever Ibex would otherwise wait, and kept for the whole session.

#ifndef KPLUS_HOST_MLKEM_OTBN_MATRIX_H_
#define KPLUS_HOST_MLKEM_OTBN_MATRIX_H_

#include "otbn_layout.h"
#include "session.h"

// Says whose matrix it is, and which order is wanted first. A session has one
// key, so only the first call counts.
void kplus_kem_want_matrix(kem_session_t *session,
                           const kplus_word_t *public_key, bool by_columns);

// Samples until OTBN is no longer busy, or A is whole. This may leave KMAC in
// the middle of an entry.
void kplus_kem_sample_while_busy(kem_session_t *session);

// Finishes such an entry, and so frees KMAC.
void kplus_kem_finish_entry(kem_session_t *session);

// Row or column i, after sampling what it still lacks.
kem_row_t kplus_kem_line(kem_session_t *session, size_t i, bool column);

#endif  // KPLUS_HOST_MLKEM_OTBN_MATRIX_H_
