#include "ibex_field.h"

// A pass takes 16 coefficients through several layers, in registers. The outer
// pass has four layers, on coefficients that lie 16 apart. The inner pass has
// three, on neighbours.
enum { kHeld = 16, kPairs = kCoefficients / 2 };

static const uint32_t kZetas[kPairs] = KPLUS_MLKEM_ZETAS;

// The layer that pairs values `half` apart. `zetas` has one for each group.
// Every butterfly is finished before the next begins, or the compiler starts so
// many that it runs out of registers.
KPLUS_INLINE void forward_layer(kem_field_t field, uint32_t *x, size_t half,
                                const uint32_t *zetas) {
  KPLUS_UNROLL(16)
  for (size_t i = 0; i < kHeld; ++i) {
    if (i & half) continue;
    if (i && (i & (half - 1)) == 0) ++zetas;
    const uint32_t product = integer_of(field, x[i + half]) * *zetas;
    x[i + half] = x[i] - product;
    x[i] += product;
    KPLUS_LOADED(x[i], x[i + half]);
  }
}

// The same backwards. `zetas` is past the last of its groups' twiddles.
KPLUS_INLINE void inverse_layer(kem_field_t field, uint32_t *x, size_t half,
                                const uint32_t *zetas) {
  KPLUS_UNROLL(16)
  for (size_t i = 0; i < kHeld; ++i) {
    if (i & half) continue;
    if ((i & (half - 1)) == 0) --zetas;
    const uint32_t difference = x[i + half] - x[i] + field.bias;
    x[i] += x[i + half];
    x[i + half] = integer_of(field, difference) * *zetas;
    KPLUS_LOADED(x[i], x[i + half]);
  }
}

KPLUS_INLINE void move(uint32_t *to, size_t to_stride, const uint32_t *from,
                       size_t from_stride) {
  KPLUS_UNROLL(16)
  for (size_t i = 0; i < kHeld; ++i) to[i * to_stride] = from[i * from_stride];
}

// The outer pass's twiddles, in SRAM, which answers sooner than flash.
KPLUS_INLINE void copy_outer_zetas(uint32_t *zetas) {
  kplus_copy(zetas, kZetas, kHeld * sizeof *zetas);
}

KPLUS_NOINLINE KPLUS_WORD_ALIGNED kem_transform_t *kplus_kem_ntt(
    kem_integers_t *poly, bool scaled) {
  const kem_field_t field = kem_field();
  uint32_t x[kHeld], outer[kHeld];
  copy_outer_zetas(outer);
  // Integers need no conversion, so the first layer can scale both its inputs.
  const uint32_t scale = scaled ? KPLUS_MLKEM_SCALE : field.one,
                 zeta = scaled ? KPLUS_MLKEM_SCALED_ZETA : outer[1];
  for (uint32_t *at = poly->values, *end = at + kHeld; at != end; ++at) {
    KPLUS_HIDDEN(at);
    move(x, 1, at, kHeld);
    KPLUS_UNROLL(8)
    for (size_t i = 0; i < kHeld / 2; ++i) {
      const uint32_t u = x[i] * scale + field.bias, v = x[i + kHeld / 2] * zeta;
      x[i] = u + v;
      x[i + kHeld / 2] = u - v;
      KPLUS_LOADED(x[i], x[i + kHeld / 2]);
    }
    forward_layer(field, x, 4, outer + 2);
    forward_layer(field, x, 2, outer + 4);
    forward_layer(field, x, 1, outer + 8);
    move(at, kHeld, x, 1);
  }
  uint32_t *at = poly->values;
  for (size_t root = kHeld; root < 2 * kHeld; ++root, at += kHeld) {
    KPLUS_HIDDEN(at);
    move(x, 1, at, 1);
    forward_layer(field, x, 8, kZetas + root);
    forward_layer(field, x, 4, kZetas + 2 * root);
    forward_layer(field, x, 2, kZetas + 4 * root);
    move(at, 1, x, 1);
  }
  return (kem_transform_t *)poly;
}

KPLUS_NOINLINE KPLUS_WORD_ALIGNED kem_fractions_t *kplus_kem_inverse_ntt(
    kem_transform_t *poly) {
  const kem_field_t field = kem_field();
  uint32_t x[kHeld], outer[kHeld], *at = poly->values;
  for (size_t root = 2 * kHeld; root > kHeld; --root, at += kHeld) {
    KPLUS_HIDDEN(at);
    move(x, 1, at, 1);
    inverse_layer(field, x, 2, kZetas + 4 * root);
    inverse_layer(field, x, 4, kZetas + 2 * root);
    inverse_layer(field, x, 8, kZetas + root);
    // These two are sums of eight inputs, whose noise must not double again.
    x[0] = integer_of(field, x[0] + field.bias) * field.one;
    x[1] = integer_of(field, x[1] + field.bias) * field.one;
    move(at, 1, x, 1);
  }
  copy_outer_zetas(outer);
  at = poly->values;
  for (uint32_t *end = at + kHeld; at != end; ++at) {
    KPLUS_HIDDEN(at);
    move(x, 1, at, kHeld);
    inverse_layer(field, x, 1, outer + 16);
    inverse_layer(field, x, 2, outer + 8);
    inverse_layer(field, x, 4, outer + 4);
    inverse_layer(field, x, 8, outer + 2);
    move(at, kHeld, x, 1);
  }
  return (kem_fractions_t *)poly;
}

// An integer times 1/q mod 2^32 is a fraction with almost no noise, so a sum of
// products can take it. It is that of the integer over -2^32, and a scaled
// transform has made up for that.
KPLUS_NOINLINE KPLUS_WORD_ALIGNED void kplus_kem_set_factors(
    kem_factors_t *factors, size_t k, const kem_transform_t *poly,
    bool scaled) {
  const kem_field_t field = kem_field();
  const uint32_t inverse = kplus_opaque(KPLUS_MLKEM_Q_INVERSE),
                 montgomery = kplus_opaque(KPLUS_MLKEM_MONTGOMERY);
  const uint32_t *in = poly->values;
  // Two neighbouring pairs have gamma and -gamma.
  for (const uint32_t *gamma = kZetas + kPairs / 2; gamma != kZetas + kPairs;
       ++gamma, in += 4, factors += 2 * k) {
    uint32_t b[4];
    KPLUS_UNROLL(4)
    for (size_t i = 0; i < 4; ++i) b[i] = in[i];
    KPLUS_UNROLL(4)
    for (size_t i = 0; i < 4; ++i) b[i] = integer_of(field, b[i]);
    if (!scaled) {
      KPLUS_UNROLL(4)
      for (size_t i = 0; i < 4; ++i)
        b[i] = integer_of(field, b[i] * montgomery + field.bias);
    }
    const uint32_t twisted[2] = {integer_of(field, field.bias + b[1] * *gamma),
                                 integer_of(field, field.bias - b[3] * *gamma)};
    KPLUS_UNROLL(2)
    for (size_t i = 0; i < 2; ++i) {
      factors[i * k].first = b[2 * i] * inverse;
      factors[i * k].second = b[2 * i + 1] * inverse;
      factors[i * k].twisted = twisted[i] * inverse;
    }
  }
}

typedef uint16_t __attribute__((may_alias)) half_t;

KPLUS_INLINE void dot(uint32_t *out, const half_t *row,
                      const kem_factors_t *vector, size_t k) {
  enum { kTurn = 2 };  // Pairs.
  for (const uint32_t *end = out + kCoefficients; out != end;
       out += 2 * kTurn, row += 2 * kTurn, vector += k * kTurn) {
    KPLUS_HIDDEN(row);
    KPLUS_UNROLL(2)
    for (size_t pair = 0; pair < kTurn; ++pair) {
      uint32_t first = 0, second = 0;
      KPLUS_UNROLL(4)
      for (size_t j = 0; j < k; ++j) {
        // Ibex is little-endian.
        const half_t *a = row + j * kCoefficients + 2 * pair;
        const kem_factors_t *b = vector + pair * k + j;
        uint32_t a0 = a[0], a1 = a[1], b0 = b->first, b1 = b->second,
                 twisted = b->twisted;
        KPLUS_LOADED(a0, a1);
        KPLUS_LOADED(b0, b1);
        KPLUS_LOADED(twisted, a1);
        second += a0 * b1 + a1 * b0;
        first += a0 * b0 + a1 * twisted;
      }
      out[2 * pair] = first;
      out[2 * pair + 1] = second;
    }
  }
}

KPLUS_NOINLINE KPLUS_WORD_ALIGNED void kplus_kem_dot(
    kem_transform_t *out, const uint32_t *row, const kem_factors_t *vector,
    size_t k) {
  const half_t *halves = (const half_t *)row;
  if (KPLUS_ROLLED) {
    dot(out->values, halves, vector, k);
  } else if (k == 2) {
    dot(out->values, halves, vector, 2);
  } else if (k == 3) {
    dot(out->values, halves, vector, 3);
  } else {
    dot(out->values, halves, vector, 4);
  }
}
