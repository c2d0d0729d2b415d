#include "matrix.h"

#include "uniform.h"

// Samples the first `count` entries of row i, as far as they are not there yet.
// Returns the row, or NULL if there is no room for one.
static const matrix_entry_t *sample_row(session_t *session, size_t i,
                                        size_t count) {
  const size_t first = i * session->level->l;
  matrix_entry_t *row =
      session->matrix ? session->matrix + first : session->row;
  for (; row && session->sampled < first + count; ++session->sampled) {
    size_t j = session->sampled - first;
    kplus_sample_uniform(session->level, &session->kmac, &row[j], session->rho,
                         (uint32_t)(i << 8 | j));
  }
  return row;
}

void kplus_sample_matrix(session_t *session) {
  for (size_t i = 0; i < session->level->k; ++i)
    sample_row(session, i, session->level->l);
}

KPLUS_COLD void kplus_transform_column(session_t *session, slot_t *y, size_t j,
                                       const ring_poly_t *in) {
  session->backend->transform(session, &y[j].ntt, in);
  if (!KPLUS_COMPACT) sample_row(session, 0, j + 1);
}

slot_t *kplus_take_row_slots(session_t *session) {
  const size_t l = session->level->l;
  if (KPLUS_COMPACT || session->matrix || session_room(session) < l)
    return kplus_session_take(session, 2);
  session->row = &session->next->entry;
  return kplus_session_take(session, l);
}

// Whether Ibex would only wait for the last of y. With all of A in memory it
// has nothing to sample, and can sum the other terms of row 0 instead.
static bool would_wait(const session_t *session) {
  return !KPLUS_COMPACT && session->level->dot_but_last &&
         session->sampled > session->level->l && session_outputs_due(session);
}

KPLUS_COLD void kplus_multiply_row(session_t *session, row_poly_t *out,
                                   size_t i, const slot_t *y, slot_t *spare) {
  const level_t *level = session->level;
  const size_t l = level->l;
  const matrix_entry_t *row = sample_row(session, i, l);
  if (row && i == 0 && would_wait(session)) {
    level->dot_but_last(out, row, &y->ntt);
    session_settle(session);
    level->pointwise(out, &row[l - 1], &y[l - 1].ntt, true);
    return;
  }
  if (row) {
    if (i == 0) session_settle(session);  // For the last of y.
    level->dot(out, row, &y->ntt);
    return;
  }
  for (size_t j = 0; j < l; ++j) {
    matrix_entry_t *entry = j ? &spare->entry : &slot_of(out)->entry;
    kplus_sample_uniform(session->level, &session->kmac, entry, session->rho,
                         (uint32_t)(i << 8 | j));
    if (i == 0 && j + 1 == l) session_settle(session);
    level->pointwise(out, entry, &y[j].ntt, j != 0);
  }
}
