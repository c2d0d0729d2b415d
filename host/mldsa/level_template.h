// The hot loops, compiled once for each level so that they unroll, and once
// more for the drop-in, which keeps them rolled. A file includes a level's
// constants and then this, and defines a level_t from LEVEL_MEMBERS. level.h
// has the contracts.

#include "bounded.h"
#include "level.h"
#include "uniform.h"

enum {
  kPaired = kEta == KPLUS_PAIRED_BOUND,
  kEtaBits = kPaired ? 3 : 4,
  kBeta = kTau * kEta,
  kGamma1 = 1 << (kZBits - 1),
  kGamma2 = (KPLUS_Q - 1) / 2 / kHighValues,
  kLaneOffset = kPaired ? KPLUS_PAIRED_OFFSET >> 8 : KPLUS_NARROW_OFFSET,
  kMostZ = kGamma1 - kBeta - 1,  // The size of the largest z that passes.
  kStep = KPLUS_ROLLED ? 2
                       : 8,  // Coefficients in a turn of the simplest loops.
};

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
    // Signing with no room for A spends a third of its time here, so even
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

static KPLUS_WORD_ALIGNED void sample_secret(kplus_kmac_t *kmac,
                                             uint32_t *packed,
                                             const uint32_t *seed,
                                             uint32_t counter) {
  sample_bounded(kmac, packed, seed, counter, kEta);
}

static KPLUS_WORD_ALIGNED void unpack_secret(ring_poly_t *s,
                                             const kplus_word_t *words) {
  unpack(s, words, kEtaBits, KPLUS_Q + kEta);
}

static KPLUS_WORD_ALIGNED void unpack_mask(ring_poly_t *y,
                                           const kplus_word_t *words) {
  unpack(y, words, kZBits, KPLUS_Q + kGamma1);
}

static KPLUS_WORD_ALIGNED uint32_t z_in_range(const ring_poly_t *z) {
  extent_t extent = extent_from(KPLUS_Q);
  for (const uint32_t *next = z->coefficients, *end = next + KPLUS_N;
       next != end; next += kStep) {
    KPLUS_UNROLL(8)
    for (size_t n = 0; n < kStep; n += 2) {
      uint32_t first = next[n], second = next[n + 1];
      KPLUS_LOADED(first, second);
      extend(&extent, first);
      extend(&extent, second);
    }
  }
  return extent_within(extent, KPLUS_Q - kMostZ, KPLUS_Q + kMostZ);
}

// Adds `factor` times each lane of a response, offset and all. Returns 1 if all
// the sums are from `first` to `last`.
KPLUS_INLINE uint32_t add_response(uint32_t *sums, response_t response,
                                   uint32_t factor, uint32_t first,
                                   uint32_t last) {
  typedef uint16_t __attribute__((may_alias)) lane_t;
  const uint8_t *lanes = response.lanes;
  extent_t extent = extent_from(first);
  for (uint32_t *end = sums + KPLUS_N; sums != end; sums += 16, lanes += 32) {
    KPLUS_UNROLL(8)
    for (size_t n = 0; n < 8; ++n) {
      // A word has the lanes of coefficients n and n + 8.
      const uint8_t *lane = lanes + 4 * n;
      uint32_t low = kPaired ? lane[0] : ((const lane_t *)lane)[0],
               high = kPaired ? lane[2] : ((const lane_t *)lane)[1];
      uint32_t low_sum = sums[n], high_sum = sums[n + 8];
      KPLUS_LOADED(low_sum, high_sum);
      extend(&extent, sums[n] = low_sum + factor * low);
      extend(&extent, sums[n + 8] = high_sum + factor * high);
    }
  }
  return extent_within(extent, first, last);
}

// A low part is twice r0 + gamma2, or one less. The offset stays in it.
static KPLUS_WORD_ALIGNED uint32_t add_to_low(low_poly_t *w,
                                              response_t response) {
  enum { kZero = 2 * (kGamma2 + kLaneOffset), kMost = kGamma2 - kBeta - 1 };
  return add_response(w->parts, response, 2, kZero - 2 * kMost - 1,
                      kZero + 2 * kMost);
}

// That leaves z plus this.
enum { kZOffset = KPLUS_Q - kLaneOffset };

static KPLUS_WORD_ALIGNED uint32_t add_to_mask(ring_poly_t *y,
                                               response_t response) {
  return add_response(y->coefficients, response, UINT32_MAX, kZOffset - kMostZ,
                      kZOffset + kMostZ);
}

static KPLUS_WORD_ALIGNED void pack_z(ring_poly_t *z) {
  pack(slot_of(z)->words, z, kZBits, kZOffset + kGamma1);
}

static KPLUS_WORD_ALIGNED uint32_t make_hints(uint32_t *bitmap,
                                              const low_poly_t *w,
                                              const wide_poly_t *product) {
  // Only at level 44 can c t0 reach gamma2.
  enum { kCanExceed = kTau << (kDroppedBits - 1) >= kGamma2 };
  const uint32_t offsets = 2 * (KPLUS_WIDE_OFFSET - kLaneOffset);
  const uint32_t *parts = w->parts, *minus_ct0 = product->words;
  extent_t extent = extent_from(KPLUS_WIDE_OFFSET);
  for (uint32_t *end = bitmap + kBitmapWords; bitmap != end;
       parts += 32, minus_ct0 += 32) {
    uint32_t hints = 0;
    KPLUS_UNROLL(8)
    for (size_t n = 32; n-- > 0;) {
      if (kCanExceed) extend(&extent, minus_ct0[n]);
      uint32_t low = parts[n] + offsets - 2 * minus_ct0[n];
      hints = 2 * hints + kplus_opaque(make_hint(low, kGamma2));
    }
    *bitmap++ = hints;
  }
  return !kCanExceed ||
         extent_within(extent, (uint32_t)(KPLUS_WIDE_OFFSET - (kGamma2 - 1)),
                       KPLUS_WIDE_OFFSET + (kGamma2 - 1));
}

enum {
  kLeastBytes = (kK + kL + 1) * sizeof(slot_t),
  kMatrixBytes = kK * kL * sizeof(slot_t),
};

_Static_assert(LEVEL_BYTES(WORKSPACE) == kLeastBytes &&
                   LEVEL_BYTES(PREPARED_WORKSPACE) >=
                       kLeastBytes + (kL + 1) * sizeof(slot_t) &&
                   LEVEL_BYTES(FAST_WORKSPACE) ==
                       LEVEL_BYTES(PREPARED_WORKSPACE) + kMatrixBytes,
               "the header must match session.c and sign.c");
_Static_assert(LEVEL_BYTES(PREPARED_PRIVATE) ==
                       4 + kMatrixBytes + LEVEL_BYTES(PRIVATE_KEY) &&
                   LEVEL_BYTES(PREPARED_PUBLIC) ==
                       4 + kMatrixBytes + LEVEL_BYTES(PUBLIC_KEY) + kHashBytes,
               "the header must match prepared.c");
_Static_assert(LEVEL_BYTES(SELF_TEST) >= kLeastBytes +
                                             LEVEL_BYTES(PRIVATE_KEY) +
                                             LEVEL_BYTES(SIGNATURE),
               "the header must match self_test.c");

// clang-format off
#define LEVEL_MEMBERS                                               \
  .k = kK, .l = kL, .eta = kEta, .tau = kTau, .omega = kOmega,      \
  .gamma2 = kGamma2, .high_values = kHighValues,                    \
  .eta_bits = kEtaBits, .z_bits = kZBits,                           \
  .w1_bits = kHighValues > 16 ? 6 : 4,                              \
  .commitment_bytes = kLambda / 4,                                  \
  .public_key_bytes = LEVEL_BYTES(PUBLIC_KEY),                      \
  .private_key_bytes = LEVEL_BYTES(PRIVATE_KEY),                    \
  .signature_bytes = LEVEL_BYTES(SIGNATURE),                        \
  .take_blocks = KPLUS_ROLLED ? NULL : kplus_take_blocks,           \
  .dot_but_last = KPLUS_ROLLED ? NULL : dot_but_last,               \
  .dot = dot, .pointwise = pointwise,                               \
  .sample_secret = sample_secret, .z_in_range = z_in_range,         \
  .unpack_secret = unpack_secret, .unpack_mask = unpack_mask,       \
  .add_to_low = add_to_low, .add_to_mask = add_to_mask,             \
  .pack_z = pack_z, .make_hints = make_hints
// clang-format on
