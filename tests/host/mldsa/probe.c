// The scheme's scalar functions against FIPS 204 as it is written, over their
// whole domains. Each returns the number of disagreements. `skew` plants one.

#include "mldsa/commitment.h"
#include "mldsa/ibex_ntt.h"

static int32_t mod_centred(int32_t r, int32_t modulus) {
  int32_t low = (r % modulus + modulus) % modulus;
  return low > modulus / 2 ? low - modulus : low;
}

// Algorithm 36.
static int32_t high_bits(int32_t gamma2, int32_t r, int32_t *r0) {
  r = (r % KPLUS_Q + KPLUS_Q) % KPLUS_Q;
  *r0 = mod_centred(r, 2 * gamma2);
  if (r - *r0 != KPLUS_Q - 1) return (r - *r0) / (2 * gamma2);
  --*r0;
  return 0;
}

uint32_t probe_rounding(const level_t *level, uint32_t skew) {
  rounding_t rounding = level->rounding;
  const int32_t gamma2 = (int32_t)rounding.gamma2,
                m = (KPLUS_Q - 1) / (2 * gamma2);
  uint32_t wrong = 0;
  rounding.reciprocal -= skew;
  for (int32_t r = 0; r < KPLUS_Q; ++r) {
    int32_t r0, unused, r1 = high_bits(gamma2, r, &r0);
    uint32_t parts = decompose(rounding, (uint32_t)r);
    wrong += parts != ((uint32_t)r1 << kHighShift) + (uint32_t)(r0 + gamma2);
    wrong += (int32_t)(use_hint(rounding, parts) >> kHighShift) !=
             (r1 + m + (r0 > 0 ? 1 : -1)) % m;
    // The hint depends on r1 and on r0 + c t0 alone. These reach every such
    // sum.
    for (int32_t ct0 = 1 - gamma2; ct0 < gamma2; ct0 += gamma2 - 1) {
      wrong += make_hint(rounding, parts, (uint32_t)ct0) !=
               (high_bits(gamma2, r + ct0, &unused) != r1);
    }
  }
  return wrong;
}

uint32_t probe_power2round(uint32_t skew) {
  uint32_t wrong = 0, low;
  for (int32_t t = 0; t < KPLUS_Q; ++t) {
    int32_t t0 = mod_centred(t, 8192);
    wrong +=
        (int32_t)power2round((uint32_t)t + skew, &low) != (t - t0) / 8192 ||
        (int32_t)low != 4096 - t0;
  }
  return wrong;
}

uint32_t probe_reduction(uint32_t step, uint32_t skew) {
  const int64_t largest = INT32_MAX - (1 << 22);
  uint32_t wrong = 0;
  for (int64_t x = -largest; x <= largest; x += step) {
    int32_t residue = centred((int32_t)x);
    wrong += 4 * (residue < 0 ? -residue : residue) >= 3 * KPLUS_Q;
    wrong += positive(residue) + skew != (x % KPLUS_Q + KPLUS_Q) % KPLUS_Q;
  }
  return wrong;
}

void probe_dot(const level_t *level, ntt_poly_t *out, const matrix_entry_t *row,
               const ntt_poly_t *y) {
  level->dot(out, row, y);
}
