// A ring's product on Ibex alone, by an NTT modulo X^kLength + 1 and PRIME.
//
// The transform has passes of FIRST, SECOND and perhaps THIRD layers,
// which each stay in registers. It leaves residues of DEGREE coefficients. If
// PRIME is not Q, it is large enough for the product over the integers. If
// kLength is not N, the product does not wrap, and is folded by
// X^N = WRAP_SIGN + WRAP_X X.

#include "modulo.h"
#include "reductions.h"

enum {
  kLayers = FIRST + SECOND + THIRD,
  kResidues = 1 << kLayers,
  kLength = DEGREE * kResidues,
  kMostValues = 16,
  // Keeps Plantard's values positive: each layer takes off less than PRIME.
  kBias = REDUCTION == PLANTARD ? (kLayers + 1) * PRIME : 0,
};

typedef struct twiddles {
  uint32_t forward[kResidues][kTwiddleWords];  // As a tree, with its root at 1.
  uint32_t roots[kResidues][kTwiddleWords];    // X^DEGREE in each residue.
  uint32_t inverse[kResidues][kTwiddleWords];  // Those of a span of s, from s.
  uint32_t twist[kResidues][kTwiddleWords];    // With every constant factor.
} twiddles_t;

KPLUS_INLINE void butterfly(uint32_t *x, int i, int span, uint32_t product) {
  x[i + span] = x[i] - product;
  x[i] += product;
}

KPLUS_INLINE void forward_pass(uint32_t *restrict out, const uint32_t *in,
                               const twiddles_t *restrict w, int done,
                               int layers) {
  const int values = 1 << layers, stride = kLength >> (done + layers);
  const bool first = done == 0, padded = first && kLength != N;
  const field_t f = field();
  for (int node = 1 << done; node < 2 << done; ++node) {
    for (const uint32_t *end = out + stride; out != end; ++out, ++in) {
      uint32_t x[kMostValues];
      KPLUS_UNROLL(16)
      for (int i = 0; i < values; ++i) {
        // An upper half of zeros makes the first layer a copy.
        x[i] = (first ? in : out)[stride * (padded ? i % (values / 2) : i)];
        x[i] = first ? x[i] + kBias : restrained(x[i]);
      }
      KPLUS_UNROLL(4)
      for (int layer = padded; layer < layers; ++layer) {
        const int span = values >> (layer + 1);
        KPLUS_UNROLL(8)
        for (int k = 0; k < values / 2; ++k) {
          const int i = k + k / span * span;
          const uint32_t *twiddle = w->forward[(node << layer) + k / span];
          butterfly(x, i, span, times(x[i + span], twiddle, f));
        }
      }
      KPLUS_UNROLL(16)
      for (int i = 0; i < values; ++i) out[stride * i] = x[i];
    }
    out += (values - 1) * stride;
  }
}

// `in` is signed, and has zeros after it up to kLength.
KPLUS_NOINLINE void ntt_forward(uint32_t *restrict out,
                                const uint32_t *restrict in,
                                const twiddles_t *restrict w) {
  forward_pass(out, in, w, 0, FIRST);
  forward_pass(out, in, w, FIRST, SECOND);
  if (THIRD) forward_pass(out, in, w, FIRST + SECOND, THIRD);
}

// c = a b in one residue. c may be a.
KPLUS_INLINE void multiply_residue(uint32_t *c, const uint32_t *a,
                                   const uint32_t *b, const uint32_t *root,
                                   field_t f) {
  uint32_t x[DEGREE], y[2 * DEGREE];  // y[DEGREE + j] is b_j, for j < 0 too.
  KPLUS_UNROLL(4)
  for (int j = 0; j < DEGREE; ++j) {
    x[j] = a[j];
    y[j] = times(b[j], root, f);
    y[DEGREE + j] = dot_factor(b[j], f);
  }
  KPLUS_UNROLL(4)
  for (int k = 0; k < DEGREE; ++k) {
    uint32_t sum = 0;
    KPLUS_UNROLL(4)
    for (int j = 0; j < DEGREE; ++j)
      sum += dot_term(x[j], y[DEGREE + k - j], f);
    c[k] = dot_end(sum, f);
  }
}

KPLUS_INLINE uint32_t least(uint32_t x, uint32_t y) { return x < y ? x : y; }

// A coefficient of the product: in [0, Q) if PRIME is Q, and otherwise signed.
KPLUS_INLINE uint32_t untwisted(uint32_t x, const uint32_t *twist, field_t f) {
  x = restrained(times(restrained(x), twist, f));
  if (PRIME != Q)
    return x - (f.prime & (uint32_t)((int32_t)(PRIME / 2 - x) >> 31));
  if (REDUCTION == PLANTARD) return x;
  x = least(x, x + f.prime);  // As unsigned numbers, so a negative x is large.
  return least(x, x - f.prime);
}

// For x of either sign.
KPLUS_INLINE uint32_t residue(uint32_t x) {
  return modulo_q(x + (1u << 30) / Q * Q);
}

// The inverse is a cyclic transform from bit-reversed order, and then a twist.
// Single coefficients are multiplied by `b` as the first pass loads them.
KPLUS_INLINE void inverse_pass(uint32_t *restrict a, const uint32_t *restrict b,
                               const twiddles_t *restrict w, int done,
                               int layers) {
  const int values = 1 << layers, stride = DEGREE << done;
  const bool first = done == 0, last = done + layers == kLayers;
  const field_t f = field();
  for (int j = 0; j < 1 << done; ++j) {
    for (int e = DEGREE * j; e < DEGREE * (j + 1); ++e) {
      for (int at = e; at < (last ? e + 1 : kLength); at += values * stride) {
        uint32_t x[kMostValues], *column = a + at;
        KPLUS_UNROLL(16)
        for (int i = 0; i < values; ++i) {
          x[i] = first ? column[stride * i] : restrained(column[stride * i]);
          if (first && DEGREE == 1)
            multiply_residue(x + i, x + i, b + at + i, w->roots[0], f);
          if (first && i % 2 == 0) x[i] += kBias;
        }
        KPLUS_UNROLL(4)
        for (int layer = 0; layer < layers; ++layer) {
          const int span = 1 << layer;
          KPLUS_UNROLL(8)
          for (int k = 0; k < values / 2; ++k) {
            const int i = k + k / span * span;
            const uint32_t *twiddle =
                w->inverse[((span + k % span) << done) + j];
            // A twiddle of 1 is skipped, unless it must take a bias off.
            const bool skip = first && k % span == 0 && (!kBias || span == 1);
            butterfly(x, i, span,
                      skip ? x[i + span] : times(x[i + span], twiddle, f));
          }
        }
        KPLUS_UNROLL(16)
        for (int i = 0; i < values; ++i) {
          if (last) x[i] = untwisted(x[i], w->twist[j + (i << done)], f);
          if (last && PRIME != Q && kLength == N) x[i] = residue(x[i]);
          column[stride * i] = x[i];
        }
      }
    }
  }
}

// The first N words of `a` become the product of two transforms, in [0, Q).
KPLUS_NOINLINE void ntt_finish(uint32_t *restrict a, const uint32_t *restrict b,
                               const twiddles_t *restrict w) {
  const field_t f = field();
  for (int i = 0; DEGREE > 1 && i < kResidues; ++i)
    multiply_residue(a + DEGREE * i, a + DEGREE * i, b + DEGREE * i,
                     w->roots[i], f);
  inverse_pass(a, b, w, 0, FIRST);
  inverse_pass(a, b, w, FIRST, SECOND);
  if (THIRD) inverse_pass(a, b, w, FIRST + SECOND, THIRD);
  if (kLength == N) return;
  uint32_t before = 0;
  KPLUS_UNROLL(4)
  for (int i = 0; i < N; ++i) {
    uint32_t upper = a[N + i];
    a[i] = residue(a[i] + (uint32_t)WRAP_SIGN * upper + WRAP_X * before);
    before = upper;
  }
}
