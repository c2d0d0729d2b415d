// The part of level_template.h that checks norms, and makes z and the hints.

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
