// FIPS 204's transforms on Ibex (Algorithms 41 and 42), four layers a pass.
//
// Everything is inlined into its caller, which chooses the multiplication and
// what happens to each coefficient on the way in and out.

#ifndef KPLUS_HOST_MLDSA_IBEX_NTT_H_
#define KPLUS_HOST_MLDSA_IBEX_NTT_H_

#include "field.h"

// Multiplies by the twiddle whose two words are at `w`.
typedef int32_t (*multiply_t)(int32_t x, const int32_t *w);
typedef int32_t (*map_t)(int32_t x);

KPLUS_INLINE int32_t signed_high(int32_t a, int32_t b) {
  return (int32_t)((int64_t)a * b >> 32);
}
KPLUS_INLINE int32_t signed_low(int32_t a, int32_t b) {
  return (int32_t)((uint32_t)a * (uint32_t)b);
}
KPLUS_INLINE int32_t unchanged(int32_t x) { return x; }

// x w[0] in (-q/4, 5q/4), where w[1] is 2^32 w[0] / q, rounded.
KPLUS_INLINE int32_t barrett(int32_t x, const int32_t *w) {
  return (int32_t)((uint32_t)signed_low(x, w[0]) -
                   (uint32_t)signed_low(signed_high(x, w[1]), KPLUS_Q));
}

// x w[0] / 2^32, at most q/2 + |x w[0]| / 2^32 in size, where w[1] is w[0] / q
// modulo 2^32.
KPLUS_INLINE int32_t montgomery(int32_t x, const int32_t *w) {
  return signed_high(x, w[0]) - signed_high(signed_low(x, w[1]), KPLUS_Q);
}

// Four layers on 16 coefficients, whose first twiddle is zeta[root]. The
// inverse takes the mirror image of each twiddle.
KPLUS_INLINE void sixteen(int32_t *out, const int32_t *in, size_t stride,
                          size_t root, bool inverse, const int32_t (*zetas)[2],
                          multiply_t multiply, map_t before, map_t after) {
  int32_t x[16];
  KPLUS_UNROLL(16)
  for (size_t i = 0; i < 16; ++i) x[i] = before(in[i * stride]);
  KPLUS_UNROLL(4)
  for (size_t step = 0; step < 4; ++step) {
    const size_t layer = inverse ? 3 - step : step, half = 8 >> layer;
    const int32_t (*layer_zetas)[2] = zetas + (root << layer);
    KPLUS_UNROLL(8)
    for (size_t pair = 0; pair < 8; ++pair) {
      const size_t group = pair >> (3 - layer), i = pair + group * half;
      const int32_t u = x[i], v = x[i + half];
      if (inverse) {
        x[i] = u + v;
        x[i + half] = multiply(v - u, layer_zetas[(1u << layer) - 1 - group]);
      } else {
        const int32_t product = multiply(v, layer_zetas[group]);
        x[i] = u + product;
        x[i + half] = u - product;
      }
    }
  }
  KPLUS_UNROLL(16)
  for (size_t i = 0; i < 16; ++i) out[i * stride] = after(x[i]);
}

// `in` may be `poly`. Each layer adds less than 5q/4 to a coefficient's size.
KPLUS_INLINE void forward_ntt(int32_t *poly, const int32_t *in,
                              const int32_t (*zetas)[2], multiply_t multiply,
                              map_t after) {
  for (size_t i = 0; i < 16; ++i)
    sixteen(poly + i, in + i, 16, kplus_opaque(1), false, zetas, multiply,
            unchanged, unchanged);
  for (size_t i = 0; i < 16; ++i)
    sixteen(poly + 16 * i, poly + 16 * i, 1, 16 + i, false, zetas, multiply,
            unchanged, after);
}

// 256 times the inverse. `before` must leave each coefficient below 3q/4 in
// size, so that the sum of all fits 31 bits.
KPLUS_INLINE void inverse_ntt(int32_t *poly, const int32_t (*zetas)[2],
                              multiply_t multiply, map_t before, map_t after) {
  for (size_t i = 0; i < 16; ++i)
    sixteen(poly + 16 * i, poly + 16 * i, 1, 31 - i, true, zetas, multiply,
            before, unchanged);
  for (size_t i = 0; i < 16; ++i)
    sixteen(poly + i, poly + i, 16, kplus_opaque(1), true, zetas, multiply,
            unchanged, after);
}

#endif  // KPLUS_HOST_MLDSA_IBEX_NTT_H_
