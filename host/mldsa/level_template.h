// The hot loops, compiled once for each level so that they unroll. A level's
// file defines its constants, includes this, and then uses DEFINE_LEVEL.

#include "level.h"

enum {
  kW1Bits = kHighValues > 16 ? 6 : 4,
  kPaired = kEta == KPLUS_PAIRED_BOUND,
  kSmallSlots = kPaired ? kK / 2 + (kL + 1) / 2 : kK + kL,
};

static KPLUS_WORD_ALIGNED void dot(ntt_poly_t *result,
                                   const matrix_entry_t *row,
                                   const ntt_poly_t *y) {
  uint32_t *out = result->values;
  const uint32_t *a = (const uint32_t *)row, *b = (const uint32_t *)y;
  for (uint32_t *end = out + KPLUS_N; out != end; out += 2, a += 2, b += 2) {
    KPLUS_UNROLL(2)
    for (size_t n = 0; n < 2; ++n) {
      product_sum_t sum = {0, 0};
      KPLUS_UNROLL(7)
      for (size_t j = 0; j < kL; ++j)
        add_product(&sum, a[KPLUS_N * j + n], b[KPLUS_N * j + n]);
      out[n] = reduce_sum(sum);
    }
  }
}

static void unpack_mask(ring_poly_t *poly, uint32_t base) {
  enum { kWords = kZBits / 2 };  // For 16 coefficients.
  uint32_t *out = poly->coefficients;
  const uint32_t *packed = out + KPLUS_N - 16 * kWords;
  for (uint32_t *end = out + KPLUS_N; out != end; out += 16, packed += kWords) {
    uint32_t words[kWords + 1] = {0};
    KPLUS_UNROLL(10)
    for (size_t i = 0; i < kWords; ++i) words[i] = packed[i];
    KPLUS_UNROLL(16)
    for (size_t n = 0; n < 16; ++n) {
      size_t at = n * kZBits / 32, shift = n * kZBits % 32;
      uint32_t field = words[at] >> shift;
      if (shift + kZBits > 32) field |= words[at + 1] << (32 - shift);
      out[n] = base - (field & ((1u << kZBits) - 1));
    }
  }
}

static void pack_high(uint32_t *words, const decomposed_poly_t *w) {
  enum { kWords = kW1Bits / 2 };  // For 16 coefficients.
  for (const uint32_t *parts = w->parts, *end = parts + KPLUS_N; parts != end;
       parts += 16, words += kWords) {
    uint32_t packed[kWords + 1] = {0};
    KPLUS_UNROLL(16)
    for (size_t n = 0; n < 16; ++n) {
      size_t at = n * kW1Bits / 32, shift = n * kW1Bits % 32;
      uint32_t high = ((const uint8_t *)&parts[n])[kHighShift / 8];
      packed[at] |= high << shift;
      if (shift + kW1Bits > 32) packed[at + 1] = high >> (32 - shift);
    }
    KPLUS_UNROLL(3)
    for (size_t i = 0; i < kWords; ++i) words[i] = packed[i];
  }
}

static uint32_t add_small(uint32_t *sums, const narrow_poly_t *product,
                          unsigned which, uint32_t gamma) {
  typedef uint16_t __attribute__((may_alias)) lane_t;
  enum {
    kBeta = kTau * kEta,
    kOffset = kPaired ? KPLUS_PAIRED_OFFSET >> 8 : KPLUS_NARROW_OFFSET
  };
  const uint8_t *lanes = (const uint8_t *)product->words + which;
  uint32_t lowest = (kBeta + 1u) << 8, span = (2 * (gamma - kBeta) - 1) << 8,
           inside = 1;
  for (uint32_t *end = sums + KPLUS_N; sums != end; sums += 16, lanes += 32) {
    KPLUS_UNROLL(16)
    for (size_t n = 0; n < 16; ++n) {
      const uint8_t *lane = lanes + n % 8 * 4 + n / 8 * 2;
      uint32_t sum =
          sums[n] + (kPaired ? *lane : *(const lane_t *)lane) - kOffset;
      sums[n] = sum;
      inside = kplus_opaque(inside & ((sum << 8) - lowest < span));
    }
  }
  return inside;
}

#define DEFINE_LEVEL(name, NAME, ...)                                        \
  _Static_assert(NAME##_WORKSPACE_BYTES == (kK + kL + 1) * sizeof(slot_t) && \
                     NAME##_FAST_WORKSPACE_BYTES ==                          \
                         NAME##_WORKSPACE_BYTES +                            \
                             (kSmallSlots + kK * kL) * sizeof(slot_t),       \
                 "the header must match session.c");                         \
  _Static_assert(NAME##_SELF_TEST_BYTES >= NAME##_WORKSPACE_BYTES +          \
                                               NAME##_PRIVATE_KEY_BYTES +    \
                                               NAME##_SIGNATURE_BYTES,       \
                 "the header must match self_test.c");                       \
  const level_t name = {.k = kK,                                             \
                        .l = kL,                                             \
                        .eta = kEta,                                         \
                        .eta_bits = kPaired ? 3 : 4,                         \
                        .tau = kTau,                                         \
                        .omega = kOmega,                                     \
                        .z_bits = kZBits,                                    \
                        .w1_bits = kW1Bits,                                  \
                        .commitment_bytes = kLambda / 4,                     \
                        .small_slots = kSmallSlots,                          \
                        .public_key_bytes = NAME##_PUBLIC_KEY_BYTES,         \
                        .private_key_bytes = NAME##_PRIVATE_KEY_BYTES,       \
                        .signature_bytes = NAME##_SIGNATURE_BYTES,           \
                        .rounding = ROUNDING(kHighValues),                   \
                        .dot = dot,                                          \
                        .unpack_mask = unpack_mask,                          \
                        .pack_high = pack_high,                              \
                        .add_small = add_small,                              \
                        .known_answer = {__VA_ARGS__}}
