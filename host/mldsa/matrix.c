// A y. The backend transforms while Ibex samples and multiplies pointwise:
// sending both factors to OTBN would take Ibex as long as multiplying them.

#include "sample.h"

void kplus_transform_next(session_t *session, size_t j) {
  if (j) kplus_session_finish(session, session->y[j - 1]);
  kplus_session_start(session, kNtt, session->y[j]);
}

// With no room for the matrix: each term adds less than 2.1q.
static void add_pointwise(slot_t sum, const slot_t a, const slot_t y) {
  KPLUS_UNROLL(2)
  for (size_t n = 0; n < KPLUS_N; ++n) {
    product_sum_t product = {0, 0};
    add_product(&product, a[n], y[n]);
    sum[n] += reduce_sum(product);
  }
}

void kplus_multiply_matrix(session_t *session, const uint8_t *rho) {
  const level_t *level = session->level;
  slot_t *y = session->y, *w = session->w;
  for (size_t i = 0; i < level->k; ++i) {
    slot_t *row = session->matrix ? session->matrix + i * level->l : NULL;
    if (!row) kplus_wipe(w[i], sizeof w[i]);
    for (size_t j = 0; j < level->l; ++j) {
      uint32_t *entry = row ? row[j] : y[level->l];
      if (!session->matrix_ready)
        kplus_sample_uniform(&session->kmac, entry, rho,
                             (uint32_t)(i << 8 | j));
      if (i == 0 && j + 1 == level->l) kplus_session_finish(session, y[j]);
      if (!row) add_pointwise(w[i], entry, y[j]);
    }
    if (row) level->dot(w[i], (const slot_t *)row, (const slot_t *)y);
    if (i) kplus_session_finish(session, w[i - 1]);
    kplus_session_start(session, kIntt, w[i]);
  }
  session->matrix_ready = session->matrix;
}
