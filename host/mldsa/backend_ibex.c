// The arithmetic on Ibex alone: its two transforms, under the steps of steps.h.

#include "ibex_ntt.h"
#include "steps.h"

static const int32_t kZetas[KPLUS_N][2] = KPLUS_BARRETT_ZETAS;

KPLUS_INLINE int32_t to_ntt_form(int32_t x) {
  return (int32_t)(KPLUS_TRANSFORM_FACTOR * positive(centred(x)));
}

KPLUS_INLINE int32_t divided_by_n(int32_t x) {
  return montgomery(
      x,
      (const int32_t[]){KPLUS_SCALE, signed_low(KPLUS_SCALE, KPLUS_Q_INVERSE)});
}

static KPLUS_WORD_ALIGNED void ibex_transform(session_t *session,
                                              ntt_poly_t *out,
                                              const ring_poly_t *in) {
  (void)session;
  forward_ntt((int32_t *)out->scaled, (const int32_t *)in->coefficients, kZetas,
              barrett, to_ntt_form);
}

static KPLUS_WORD_ALIGNED void ibex_inverse(session_t *session,
                                            row_poly_t *row) {
  (void)session;
  inverse_ntt((int32_t *)row->values, kZetas, barrett, centred, divided_by_n);
}

const backend_t kplus_mldsa_on_ibex = {
    .transform = ibex_transform,
    .inverse = ibex_inverse,
    STEPS_ON_IBEX,
};
