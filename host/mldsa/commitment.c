#include "commitment.h"

decomposed_poly_t *kplus_decompose_all(const level_t *level, ring_poly_t *w) {
  const rounding_t rounding = level->rounding;
  decomposed_poly_t *out = &slot_of(w)->decomposed;
  KPLUS_UNROLL(4)
  for (size_t n = 0; n < KPLUS_N; ++n)
    out->parts[n] = decompose(rounding, w->coefficients[n]);
  return out;
}

void kplus_absorb_high(session_t *session, const decomposed_poly_t *w) {
  uint32_t words[6 * kBytesPerBit / 4];
  session->level->pack_high(words, w);
  kplus_kmac_absorb(&session->kmac, words,
                    session->level->w1_bits * (size_t)kBytesPerBit);
}
