// A product with c is a pointwise product and an inverse NTT. The session's
// `challenge` holds c's transform in the form of an entry of A.

#include "steps.h"

#include "hints.h"

static void transform(session_t *session, slot_t *slot) {
  session->backend->transform(session, &slot->ntt, &slot->ring);
}

// Gives the signed coefficients of INTT(row), below 3q/4 in size.
static int32_t *inverse(session_t *session, row_poly_t *row) {
  session->backend->inverse(session, row);
  return (int32_t *)row->values;
}

// Unpacks q + s from a key.
static void load_secret(const level_t *level, ring_poly_t *s,
                        const uint8_t *packed) {
  level->unpack_secret(s, kplus_aligned(packed, packed_bytes(level->eta_bits),
                                        packed_room(s, level->eta_bits)));
}

// Transforms `base` less each field of a key's polynomial, into `operand`.
KPLUS_INLINE void transform_fields(session_t *session, const uint8_t *packed,
                                   unsigned bits, uint32_t base) {
  ring_poly_t *poly = &session->operand->ring;
  unpack(poly,
         kplus_aligned(packed, packed_bytes(bits), packed_room(poly, bits)),
         bits, base);
  transform(session, session->operand);
}

KPLUS_WORD_ALIGNED void kplus_step_key_row(session_t *session, key_row_t *out,
                                           row_poly_t *row, const uint8_t *s2) {
  const int32_t *product = inverse(session, row);
  const uint32_t *secret = session->operand->ring.coefficients;
  load_secret(session->level, &session->operand->ring, s2);
  for (size_t run = 0; run < KPLUS_N / kRun;
       ++run, product += kRun, secret += kRun) {
    bit_writer_t t1 = {.next = out->t1 + run * kT1Bits},
                 t0 = {.next = out->t0 + run * kDroppedBits};
    KPLUS_UNROLL(32)
    for (size_t n = 0; n < kRun; ++n) {
      uint32_t low, t = positive(product[n] + (int32_t)secret[n] - KPLUS_Q);
      put_bits(&t1, power2round(t, &low), kT1Bits);
      put_bits(&t0, low, kDroppedBits);
    }
  }
}

// Replaces signed coefficients by their low parts, and packs the high ones.
KPLUS_INLINE void decompose_all(uint32_t *w1, uint32_t *parts, unsigned bits,
                                uint32_t gamma2, uint32_t reciprocal) {
  // Or GCC would multiply by shifts and additions.
  gamma2 = kplus_opaque(gamma2);
  for (uint32_t *end = parts + KPLUS_N; parts != end;
       parts += 16, w1 += bits / 2) {
    bit_writer_t writer = {.next = w1};
    KPLUS_UNROLL(16)
    for (size_t n = 0; n < 16; ++n) {
      put_bits(&writer,
               decompose((int32_t)parts[n], gamma2, reciprocal, &parts[n]),
               bits);
    }
  }
}

KPLUS_WORD_ALIGNED void kplus_step_commit_row(session_t *session, uint32_t *w1,
                                              row_poly_t *row) {
  enum { kSmall = (KPLUS_Q - 1) / 88, kLarge = (KPLUS_Q - 1) / 32 };
  uint32_t *parts = (uint32_t *)inverse(session, row);
  if (session->level->gamma2 == kSmall) {
    decompose_all(w1, parts, 6, kSmall, GAMMA2_RECIPROCAL(kSmall));
  } else {
    decompose_all(w1, parts, 4, kLarge, GAMMA2_RECIPROCAL(kLarge));
  }
}

// 1 << n % 32 for a secret n, which memcheck does not accept as a shift's
// count. Each bit of n rules out half of the positions.
KPLUS_INLINE uint32_t secret_bit(uint32_t n) {
  static const uint32_t kWhenClear[] = {0x55555555, 0x33333333, 0x0f0f0f0f,
                                        0x00ff00ff, 0x0000ffff};
  uint32_t bit = UINT32_MAX;
  KPLUS_UNROLL(5)
  for (unsigned i = 0; i < 5; ++i) {
    bit &= kWhenClear[i] ^
           kplus_opaque((uint32_t)((int32_t)(n << (31 - i)) >> 31));
  }
  return bit;
}

// The rest of Algorithm 29, on two bitmaps. No address depends on c. Each
// coefficient becomes q + c times `unit`.
KPLUS_INLINE void place_terms(ring_poly_t *c, const uint32_t *terms, size_t tau,
                              uint32_t unit) {
  uint32_t nonzero[kBitmapWords], negative[kBitmapWords];
  kplus_wipe(nonzero, sizeof nonzero);
  kplus_wipe(negative, sizeof negative);
  for (size_t i = KPLUS_N - tau; i < KPLUS_N; ++i, ++terms) {
    // c[i] = c[j], and c[j] = the sign, touching every word.
    const uint32_t bit = secret_bit(*terms), sign = 0 - (*terms >> 8),
                   word = kplus_opaque(*terms / 32 % kBitmapWords);
    uint32_t was_nonzero = 0, was_negative = 0;
    KPLUS_UNROLL(8)
    for (size_t k = 0; k < kBitmapWords; ++k) {
      uint32_t mask = bit * kplus_opaque(word == k), old = negative[k] & mask;
      was_nonzero |= nonzero[k] & mask;
      was_negative |= old;
      nonzero[k] |= mask;
      negative[k] ^= old ^ (sign & mask);
    }
    nonzero[i / 32] |= kplus_opaque(was_nonzero != 0) << i % 32;
    negative[i / 32] |= kplus_opaque(was_negative != 0) << i % 32;
  }
  uint32_t *out = c->coefficients;
  for (size_t k = 0; k < kBitmapWords; ++k) {
    uint32_t ones = nonzero[k], minuses = negative[k];
    KPLUS_UNROLL(8)
    for (size_t n = 0; n < 32; ++n, ones >>= 1, minuses >>= 1)
      *out++ = KPLUS_Q + unit * kplus_opaque((ones & 1) - 2 * (minuses & 1));
  }
}

// Signing wants products with -c. Verification wants 2^13 c times -t1.
KPLUS_WORD_ALIGNED void kplus_step_challenge(session_t *session,
                                             const challenge_terms_t *terms) {
  slot_t *c = session->challenge;
  place_terms(&c->ring, terms->terms, session->level->tau,
              session->private_key ? UINT32_MAX : 1u << kDroppedBits);
  transform(session, c);
  _Static_assert(KPLUS_MATRIX_FACTOR % KPLUS_TRANSFORM_FACTOR == 0,
                 "a transform must scale up to an entry");
  const uint32_t factor =
      kplus_opaque(KPLUS_MATRIX_FACTOR / KPLUS_TRANSFORM_FACTOR);
  KPLUS_UNROLL(8)
  for (size_t n = 0; n < KPLUS_N; ++n)
    c->entry.scaled[n] = c->ntt.scaled[n] * factor;
}

// The product of -c and a transformed operand, in `out`. It is far below q/4 in
// size, so its residue is the integer itself.
static uint32_t *times_challenge(session_t *session, slot_t *out,
                                 const slot_t *operand) {
  session->level->pointwise(&out->row, &session->challenge->entry,
                            &operand->ntt, false);
  return (uint32_t *)inverse(session, &out->row);
}

// Two secrets share a transform as s + s' 2^spacing. That keeps their products
// apart, since each is below 2^(spacing - 1) in size.
KPLUS_INLINE unsigned spacing(const level_t *level) {
  return level_pairs(level) ? 8 : 9;
}

// The transform of the secrets of responses i and i + 1. If l is odd, the last
// of s1 is paired with the first of s2 to no use.
static const slot_t *transformed_pair(session_t *session, size_t i) {
  const level_t *level = session->level;
  slot_t *pair = session->secrets ? session->secrets + i / 2 : session->operand;
  if (session->secrets && i / 2 < session->transformed) return pair;
  const uint8_t *packed = session->private_key + key_response(level, i);
  ring_poly_t *first = &pair->ring, *second = &session->product->ring;
  const unsigned shift = spacing(level);
  load_secret(level, first, packed);
  load_secret(level, second, packed + packed_bytes(level->eta_bits));
  KPLUS_UNROLL(8)
  for (size_t n = 0; n < KPLUS_N; ++n)
    first->coefficients[n] += (second->coefficients[n] - KPLUS_Q) << shift;
  transform(session, pair);
  ++session->transformed;
  return pair;
}

// Parts a product with a spacing of 9 into two narrow polynomials.
KPLUS_INLINE void split_pair(narrow_poly_t *out, const uint32_t *product) {
  enum { kBoth = 256 + (256 << 9) };  // Makes both parts positive.
  const uint32_t offsets = (KPLUS_NARROW_OFFSET - 256u) * kBothLanes;
  for (size_t i = 0; i < kNarrowWords; ++i) {
    const uint32_t low = product[narrow_low(i)] + kBoth,
                   high = product[narrow_low(i) + 8] + kBoth;
    out[0].words[i] = offsets + ((low & 511) | (high & 511) << 16);
    out[1].words[i] = offsets + (low >> 9 | high >> 9 << 16);
  }
}

KPLUS_WORD_ALIGNED response_t kplus_step_respond(session_t *session, size_t i) {
  const level_t *level = session->level;
  narrow_poly_t *lanes = session->product->narrow;
  if (i % 2 == 0) {
    const uint32_t *product = times_challenge(session, session->operand,
                                              transformed_pair(session, i));
    if (level_pairs(level)) {
      narrow_pack(lanes, product, KPLUS_PAIRED_OFFSET);
    } else {
      split_pair(lanes, product);
    }
  }
  return response_in(level, lanes + (level_pairs(level) ? 0 : i % 2), i);
}

KPLUS_WORD_ALIGNED const wide_poly_t *kplus_step_hint(session_t *session,
                                                      size_t i) {
  // The key holds 2^12 - t0.
  transform_fields(session, session->private_key + key_t0(session->level, i),
                   kDroppedBits, KPLUS_Q + (1 << (kDroppedBits - 1)));
  uint32_t *product =
      times_challenge(session, session->product, session->operand);
  KPLUS_UNROLL(8)
  for (size_t n = 0; n < KPLUS_N; ++n) product[n] += KPLUS_WIDE_OFFSET;
  return &session->product->wide;
}

// The product with t1 is one more term of the row.
KPLUS_WORD_ALIGNED void kplus_step_rebuild_row(session_t *session, uint32_t *w1,
                                               row_poly_t *row,
                                               const uint8_t *t1,
                                               hint_list_t hints) {
  transform_fields(session, t1, kT1Bits, KPLUS_Q);
  session->level->pointwise(row, &session->challenge->entry,
                            &session->operand->ntt, true);
  kplus_step_commit_row(session, w1, row);
  for (const uint8_t *hint = hints.first; hint != hints.end; ++hint)
    kplus_apply_hint(session->level, w1, *hint, slot_of(row)->low.parts[*hint]);
}
