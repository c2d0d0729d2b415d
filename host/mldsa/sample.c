#include "sample.h"

KPLUS_COLD void kplus_sample_mask(session_t *session, ring_poly_t *y,
                                  const uint32_t *seed, uint32_t counter) {
  const level_t *level = session->level;
  uint32_t *packed = packed_room(y, level->z_bits);
  kplus_kmac_seed(&session->kmac, kKmacShake256, seed, kHashBytes, counter);
  kplus_kmac_finish(&session->kmac, packed, packed_words(level->z_bits));
  level->unpack_mask(y, packed);
}

void kplus_hash_commitment(session_t *session, uint32_t *hash,
                           const uint32_t *mu, const slot_t *w1) {
  const level_t *level = session->level;
  const size_t words = packed_words(level->w1_bits),
               ready = (level->k - 1u) * words;
  kplus_kmac_start(&session->kmac, kKmacShake256);
  kplus_kmac_absorb(&session->kmac, mu, kHashBytes);
  kplus_kmac_absorb(&session->kmac, w1->words, 4 * ready);
  session_settle(session);
  kplus_kmac_absorb(&session->kmac, w1->words + ready, 4 * words);
  kplus_kmac_finish(&session->kmac, hash, level->commitment_bytes / 4u);
}

void kplus_sample_challenge(session_t *session, challenge_terms_t *out,
                            const void *commitment) {
  enum { kWords = 8 };
  kplus_kmac_t *kmac = &session->kmac;
  uint32_t signs[2], words[kWords], *term = out->terms;
  kplus_kmac_start(kmac, kKmacShake256);
  kplus_kmac_absorb(kmac, commitment, session->level->commitment_bytes);
  kplus_kmac_squeeze(kmac, signs, 2);
  uint32_t low_signs = signs[0], high_signs = signs[1];
  for (uint32_t i = KPLUS_N - session->level->tau; i < KPLUS_N;) {
    kplus_kmac_squeeze(kmac, words, kWords);
    for (const uint8_t *next = (uint8_t *)words;
         next != (uint8_t *)(words + kWords) && i < KPLUS_N; ++next) {
      // A rejected position says nothing of the one that is kept.
      if (kplus_declassified(*next > i)) continue;
      *term++ = *next | (low_signs & 1) << 8;
      low_signs = low_signs >> 1 | high_signs << 31;
      high_signs >>= 1;
      ++i;
    }
  }
  kplus_kmac_finish(kmac, NULL, 0);
}
