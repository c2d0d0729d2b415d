#include "sample.h"

// Three words are four candidates.
KPLUS_INLINE uint32_t *take_uniform(uint32_t *out, const uint32_t *words,
                                    const uint32_t *end, uint32_t factor) {
  const uint32_t a = words[0], b = words[1], c = words[2];
  const uint32_t candidates[] = {a, a >> 24 | b << 8, b >> 16 | c << 16,
                                 c >> 8};
  KPLUS_UNROLL(4)
  for (size_t i = 0; i < 4; ++i) {
    uint32_t candidate = candidates[i] & ((1u << KPLUS_Q_BITS) - 1);
    if (end && out == end) break;
    *out = candidate * factor;
    out += candidate < KPLUS_Q;
  }
  return out;
}

void kplus_sample_uniform(kplus_kmac_t *kmac, matrix_entry_t *entry,
                          const uint8_t *rho, uint32_t counter) {
  // Or GCC would multiply by a shift and a subtraction.
  const uint32_t factor = kplus_opaque(KPLUS_MATRIX_FACTOR);
  uint32_t block[kShake128RateWords], *out = entry->scaled,
                                      *end = out + KPLUS_N;
  kplus_kmac_seed(kmac, kKmacShake128, rho, kRhoBytes, counter);
  // Take only as many candidates as could all be accepted.
  while (end - out >= 4) {
    size_t words = 3 * ((size_t)(end - out) / 4);
    if (words > kShake128RateWords) words = kShake128RateWords;
    kplus_kmac_squeeze(kmac, block, words);
    for (const uint32_t *next = block; next != block + words; next += 3) {
      out = take_uniform(out, next, NULL, factor);
    }
  }
  while (out != end) {
    kplus_kmac_squeeze(kmac, block, 3);
    out = take_uniform(out, block, end, factor);
  }
  kplus_kmac_finish(kmac, NULL, 0);
}

void kplus_sample_bounded(session_t *session, field_poly_t *poly,
                          const uint32_t *seed, uint32_t counter) {
  // 13/64 divides a nibble by 5 exactly.
  const uint32_t limit = session->level->eta == 2 ? 15 : 9,
                 fifth = session->level->eta == 2 ? 13 : 0;
  uint32_t block[kShake256RateWords], *out = poly->fields, *end = out + KPLUS_N;
  kplus_kmac_seed(&session->kmac, kKmacShake256, seed, kHashBytes, counter);
  while (out != end) {
    size_t words = ((size_t)(end - out) + 7) / 8;
    kplus_kmac_squeeze(&session->kmac, block, words);
    for (size_t i = 0; i < words; ++i) {
      uint32_t word = block[i];
      KPLUS_UNROLL(8)
      for (size_t n = 0; n < 8; ++n, word >>= 4) {
        if (out == end) break;
        *out = word % 16 - (word % 16 * fifth >> 6) * 5;
        // Which candidates are rejected says nothing of those that are kept.
        out += kplus_declassified(word % 16 < limit);
      }
    }
  }
  kplus_kmac_finish(&session->kmac, NULL, 0);
}

void kplus_sample_mask(session_t *session, ring_poly_t *out,
                       const uint32_t *seed, uint32_t counter,
                       uint32_t offset) {
  size_t words = session->level->z_bits * (size_t)kBytesPerBit / 4;
  kplus_kmac_seed(&session->kmac, kKmacShake256, seed, kHashBytes, counter);
  kplus_kmac_finish(&session->kmac, level_packed_mask(session->level, out),
                    words);
  session->level->unpack_mask(out, level_gamma1(session->level) + offset);
}

// Coefficient n's bit in its word of a bitmap: n + 8 is 16 bits above n.
static uint32_t position_bit(uint32_t n) {
  return 1u << ((n & 7) | (n & 8) << 1 | (n & 16) >> 1);
}

// The same for a secret n, which memcheck does not accept as a shift's count.
// Each bit of n rules out half of the positions.
KPLUS_INLINE uint32_t secret_position_bit(uint32_t n) {
  static const uint32_t kWhenClear[] = {0x55555555, 0x33333333, 0x0f0f0f0f,
                                        0x0000ffff, 0x00ff00ff};
  uint32_t bit = UINT32_MAX;
  KPLUS_UNROLL(5)
  for (unsigned i = 0; i < 5; ++i) {
    bit &= kWhenClear[i] ^
           kplus_opaque((uint32_t)((int32_t)(n << (31 - i)) >> 31));
  }
  return bit;
}

void kplus_sample_challenge(session_t *session, narrow_poly_t *c,
                            const void *commitment) {
  enum { kWords = KPLUS_N / 32 };
  kplus_kmac_t *kmac = &session->kmac;
  uint32_t nonzero[kWords], negative[kWords], signs[2], bytes = 0, left = 0;
  kplus_wipe(nonzero, sizeof nonzero);
  kplus_wipe(negative, sizeof negative);
  kplus_kmac_start(kmac, kKmacShake256);
  kplus_kmac_absorb(kmac, commitment, session->level->commitment_bytes);
  kplus_kmac_squeeze(kmac, signs, 2);
  for (uint32_t i = KPLUS_N - session->level->tau, term = 0; i < KPLUS_N;
       --left, bytes >>= 8) {
    if (!left) {
      uint32_t fresh;
      kplus_kmac_squeeze(kmac, &fresh, 1);
      bytes = fresh;
      left = 4;
    }
    uint32_t j = bytes & 0xff;
    // A rejected position says nothing of the one that is kept.
    if (kplus_declassified(j > i)) continue;
    // c[i] = c[j], and c[j] = the next sign, touching every word.
    uint32_t bit = secret_position_bit(j), word = kplus_opaque(j / 32);
    uint32_t sign = 0 - (signs[term / 32] >> term % 32 & 1), was_nonzero = 0,
             was_negative = 0;
    KPLUS_UNROLL(8)
    for (size_t k = 0; k < kWords; ++k) {
      uint32_t mask = bit * kplus_opaque(word == k), old = negative[k] & mask;
      was_nonzero |= nonzero[k] & mask;
      was_negative |= old;
      nonzero[k] |= mask;
      negative[k] ^= old ^ (sign & mask);
    }
    nonzero[i / 32] |= position_bit(i) * kplus_opaque(was_nonzero != 0);
    negative[i / 32] |= position_bit(i) * kplus_opaque(was_negative != 0);
    ++i, ++term;
  }
  kplus_kmac_finish(kmac, NULL, 0);
  uint32_t *narrow = c->words;
  for (size_t k = 0; k < kWords; ++k) {
    for (unsigned shift = 0; shift < 16; ++shift) {
      *narrow++ = KPLUS_NARROW_OFFSET * (uint32_t)kBothLanes +
                  (nonzero[k] >> shift & kBothLanes) -
                  2 * (negative[k] >> shift & kBothLanes);
    }
  }
}
