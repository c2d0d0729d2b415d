// A y. The backend transforms while Ibex samples and multiplies pointwise:
// sending both factors to OTBN would take Ibex as long as multiplying them.

#include "sample.h"

void kplus_transform_next(session_t *session, size_t j) {
  if (j) session_finish_transform(session);
  session_start_ntt(session, &session->y[j].ring);
}

// With no room for the matrix: each term adds less than 2.1q.
static void add_pointwise(ntt_poly_t *sum, const matrix_entry_t *a,
                          const ntt_poly_t *y) {
  KPLUS_UNROLL(2)
  for (size_t n = 0; n < KPLUS_N; ++n) {
    product_sum_t product = {0, 0};
    add_product(&product, a->scaled[n], y->values[n]);
    sum->values[n] += reduce_sum(product);
  }
}

void kplus_multiply_matrix(session_t *session, const uint8_t *rho) {
  const level_t *level = session->level;
  slot_t *y = session->y, *w = session->w;
  for (size_t i = 0; i < level->k; ++i) {
    matrix_entry_t *row =
        session->matrix ? session->matrix + i * level->l : NULL;
    ntt_poly_t *sum = &w[i].ntt;
    if (!row) kplus_wipe(sum, sizeof *sum);
    for (size_t j = 0; j < level->l; ++j) {
      matrix_entry_t *entry = row ? &row[j] : &y[level->l].entry;
      if (!session->matrix_ready)
        kplus_sample_uniform(&session->kmac, entry, rho,
                             (uint32_t)(i << 8 | j));
      // The last polynomial of y is needed from here on.
      if (i == 0 && j + 1 == level->l) session_finish_transform(session);
      if (!row) add_pointwise(sum, entry, &y[j].ntt);
    }
    if (row) level->dot(sum, row, &y->ntt);
    if (i) session_finish_transform(session);  // Of the row before.
    session_start_intt(session, sum);
  }
  session->matrix_ready = session->matrix;
}
