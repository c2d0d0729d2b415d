// The part of level_template.h that multiplies pointwise.

// The sum of the first `terms` products of a row.
KPLUS_ALWAYS_INLINE void sum_products(row_poly_t *result,
                                      const matrix_entry_t *row,
                                      const ntt_poly_t *column, size_t terms) {
  const uint32_t *a = (const uint32_t *)row, *y = (const uint32_t *)column;
  for (uint32_t *out = result->values, *end = out + KPLUS_N; out != end;
       out += kStep, a += kStep, y += kStep) {
    KPLUS_UNROLL(8)
    for (size_t n = 0; n < kStep; ++n) {
      product_sum_t sum = {0, 0};
      KPLUS_UNROLL(7)
      for (size_t j = 0; j < kL; ++j) {
        if (j < terms)
          add_product(&sum, a[KPLUS_N * j + n], y[KPLUS_N * j + n]);
      }
      out[n] = reduce_sum(sum);
    }
  }
}

static KPLUS_WORD_ALIGNED void dot(row_poly_t *out, const matrix_entry_t *row,
                                   const ntt_poly_t *y) {
  sum_products(out, row, y, kL);
}

static KPLUS_WORD_ALIGNED void dot_but_last(row_poly_t *out,
                                            const matrix_entry_t *row,
                                            const ntt_poly_t *y) {
  sum_products(out, row, y, kL - 1);
}

// out = a y, plus the bits of the old out that are set in `keep`.
KPLUS_ALWAYS_INLINE void add_products(uint32_t *out, const uint32_t *a,
                                      const uint32_t *y, uint32_t keep) {
  for (uint32_t *end = out + KPLUS_N; out != end;
       out += kStep, a += kStep, y += kStep) {
    // Signing with no room for A spends a quarter of its time here, so even
    // compact code takes the few coefficients of a turn without a loop.
    KPLUS_ALWAYS_UNROLL(8)
    for (size_t n = 0; n < kStep; ++n) {
      product_sum_t product = {0, 0};
      add_product(&product, a[n], y[n]);
      out[n] = reduce_sum(product) + (out[n] & keep);
    }
  }
}

static KPLUS_WORD_ALIGNED void pointwise(row_poly_t *sum,
                                         const matrix_entry_t *a,
                                         const ntt_poly_t *y, bool adding) {
  if (KPLUS_ROLLED) {
    add_products(sum->values, a->scaled, y->scaled,
                 kplus_opaque(0 - (uint32_t)adding));
  } else if (adding) {
    add_products(sum->values, a->scaled, y->scaled, UINT32_MAX);
  } else {
    add_products(sum->values, a->scaled, y->scaled, 0);
  }
}
