// The scheme's scalar functions and a level's loops against FIPS 204 as it is
// written, over their whole domains. Each probe returns the number of
// disagreements. `skew` plants one.

#include "mldsa/hints.h"
#include "mldsa/session.h"

static int32_t mod_centred(int32_t r, int32_t modulus) {
  int32_t low = (r % modulus + modulus) % modulus;
  return low > modulus / 2 ? low - modulus : low;
}

static int32_t size_of(int32_t x) { return x < 0 ? -x : x; }

// Algorithm 36.
static int32_t high_bits(int32_t gamma2, int32_t r, int32_t *r0) {
  r = (r % KPLUS_Q + KPLUS_Q) % KPLUS_Q;
  *r0 = mod_centred(r, 2 * gamma2);
  if (r - *r0 != KPLUS_Q - 1) return (r - *r0) / (2 * gamma2);
  --*r0;
  return 0;
}

uint32_t probe_rounding(const level_t *level, uint32_t skew) {
  const int32_t gamma2 = (int32_t)level->gamma2,
                m = (KPLUS_Q - 1) / (2 * gamma2);
  const uint32_t reciprocal = GAMMA2_RECIPROCAL(level->gamma2) + skew;
  uint32_t wrong = 0, low;
  for (int32_t r = -(3 * KPLUS_Q / 4); r <= 3 * KPLUS_Q / 4; ++r) {
    int32_t r0, unused, r1 = high_bits(gamma2, r, &r0);
    const uint32_t high = decompose(r, level->gamma2, reciprocal, &low);
    wrong += (int32_t)high != r1 || (int32_t)low != 2 * (r0 + gamma2) - !!r1;
    wrong += (int32_t)use_hint(high, low, level->gamma2, level->high_values) !=
             (r1 + m + (r0 > 0 ? 1 : -1)) % m;
    // The hint depends on r1 and on r0 + c t0 alone. These reach every such
    // sum.
    for (int32_t ct0 = 1 - gamma2; ct0 < gamma2; ct0 += gamma2 - 1) {
      wrong += make_hint(low + 2 * (uint32_t)ct0, level->gamma2) !=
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
    wrong += 4 * size_of(residue) >= 3 * KPLUS_Q;
    wrong += positive(residue) + skew != (x % KPLUS_Q + KPLUS_Q) % KPLUS_Q;
  }
  return wrong;
}

// A response that is `value` at coefficient n, and 0 elsewhere.
static response_t response_of(const level_t *level, narrow_poly_t *lanes,
                              size_t which, size_t n, int32_t value) {
  const bool pairs = level_pairs(level);
  uint32_t values[KPLUS_N] = {0};
  values[n] = (uint32_t)value << (pairs ? 8 * which : 0);
  narrow_pack(lanes, values, pairs ? KPLUS_PAIRED_OFFSET : KPLUS_NARROW_OFFSET);
  return response_in(level, lanes, which);
}

static void fill(slot_t *slot, uint32_t word) {
  for (size_t n = 0; n < KPLUS_N; ++n) slot->words[n] = word;
}

// The checks of r0 and z (Algorithm 7, line 23), with each coefficient in turn
// at both ends of its range, and just past them.
uint32_t probe_norms(const level_t *level, int32_t skew) {
  const int32_t beta = level->tau * level->eta, gamma2 = (int32_t)level->gamma2,
                gamma1 = 1 << (level->z_bits - 1);
  uint32_t wrong = 0;
  slot_t slot;
  narrow_poly_t lanes;
  for (size_t turn = 0; turn < 16 * KPLUS_N; ++turn) {
    const size_t n = turn / 16;
    const int32_t sign = turn & 1 ? -1 : 1, past = turn >> 1 & 1,
                  product = turn & 4 ? -beta : beta, high = turn >> 3 & 1;
    const response_t response = response_of(level, &lanes, n % 2, n, product);
    const int32_t r0 = sign * (gamma2 - beta - 1 + past + skew),
                  z = sign * (gamma1 - beta - 1 + past + skew);
    fill(&slot, 2 * level->gamma2);
    slot.words[n] = (uint32_t)(2 * (r0 - product + gamma2) - high);
    wrong += level->add_to_low(&slot.low, response) != !past;
    fill(&slot, KPLUS_Q);
    slot.words[n] += (uint32_t)z;
    wrong += level->z_in_range(&slot.ring) != !past;
    slot.words[n] += (uint32_t)product;
    wrong += level->add_to_mask(&slot.ring, response) != !past;
  }
  return wrong;
}

// Each hint in turn on both sides of both its edges, and the check of c t0
// (line 28) wherever c t0 can reach gamma2.
uint32_t probe_hints(const level_t *level, int32_t skew) {
  const int32_t gamma2 = (int32_t)level->gamma2, most = level->tau << 12;
  uint32_t wrong = 0, bitmap[kBitmapWords];
  slot_t w, product;
  narrow_poly_t lanes;
  for (size_t turn = 0; turn < 12 * KPLUS_N; ++turn) {
    const size_t n = turn / 12;
    const int32_t sign = turn & 1 ? -1 : 1, r1 = turn >> 1 & 1,
                  sum = sign * (gamma2 - 1 + (int32_t)(turn / 4 % 3)),
                  ct0 =
                      sign * (most < gamma2 ? most : gamma2 - (int32_t)(n % 2));
    int32_t unused;
    fill(&w, 2 * level->gamma2);
    w.words[n] = (uint32_t)(2 * (sum - ct0 + gamma2) - r1);
    level->add_to_low(&w.low, response_of(level, &lanes, 0, 0, 0));
    fill(&product, KPLUS_WIDE_OFFSET);
    product.words[n] -= (uint32_t)(ct0 + skew);
    wrong += level->make_hints(bitmap, &w.low, &product.wide) !=
             (size_of(ct0) < gamma2);
    const uint32_t hint =
        high_bits(gamma2, 2 * gamma2 * r1 + sum, &unused) != r1;
    for (size_t i = 0; i < kBitmapWords; ++i)
      wrong += bitmap[i] != (i == n / 32 ? hint << n % 32 : 0);
  }
  return wrong;
}

void probe_dot(const level_t *level, row_poly_t *out, const matrix_entry_t *row,
               const ntt_poly_t *y) {
  level->dot(out, row, y);
}

// The same sum of `terms` products, taken one at a time.
void probe_pointwise(const level_t *level, row_poly_t *out,
                     const matrix_entry_t *a, const ntt_poly_t *y,
                     size_t terms) {
  for (size_t j = 0; j < terms; ++j) level->pointwise(out, a, y, j != 0);
}

void probe_secret(const level_t *level, kplus_kmac_t *kmac, uint32_t *packed,
                  const uint32_t *seed) {
  level->sample_secret(kmac, packed, seed, 0);
}

void probe_apply_hint(const level_t *level, uint32_t *w1, size_t n, bool up) {
  kplus_apply_hint(level, w1, n, 2 * level->gamma2 + up);
}
