#include "session.h"

KPLUS_INLINE uint32_t larger(uint32_t a, uint32_t b) { return a > b ? a : b; }

// The largest 12-bit field. Each is moved to the top of a word, where the bits
// below it cannot change the result. The key is public.
static KPLUS_WORD_ALIGNED uint32_t largest_field(const kplus_word_t *words,
                                                 size_t count) {
  uint32_t top = 0;
  for (const kplus_word_t *end = words + count; words != end; words += 3) {
    const uint32_t a = words[0], b = words[1], c = words[2];
    top = larger(top, larger(a << 20, a << 8));
    top = larger(top, larger(a >> 4 | b << 28, b << 16));
    top = larger(top, larger(b << 4, b >> 8 | c << 24));
    top = larger(top, larger(c << 12, c));
  }
  return top >> (32 - kKeyBits);
}

// FIPS 203, section 7.3. The hash and the public key are not secret.
static bool hash_matches(kem_session_t *session, const kplus_word_t *key) {
  const kem_level_t *level = session->level;
  const kplus_word_t *public_key = key + vector_words(level);
  uint32_t hash[kSeedWords];
  kplus_kem_hash(session, kKmacSha3_256, hash, kSeedWords, public_key,
                 public_key + kSeedWords, 4 * vector_words(level));
  return !kplus_difference(hash, key + key_hash(level), sizeof hash);
}

KPLUS_NOINLINE void kplus_kem_do_chores(kem_session_t *session) {
  const kem_level_t *level = session->level;
  kem_chores_t *chores = &session->chores;
  if (chores->unchecked_public_key &&
      largest_field(chores->unchecked_public_key, vector_words(level)) >=
          KPLUS_MLKEM_Q)
    kplus_kem_note(session, kKplusBadKey);
  if (chores->unchecked_private_key &&
      !hash_matches(session, chores->unchecked_private_key))
    kplus_kem_note(session, kKplusBadKey);
  if (chores->z) {
    kplus_kem_hash(session, kKmacShake256, chores->rejection, kSeedWords,
                   chores->z, session->expected, 4 * ciphertext_words(level));
  }
  chores->unchecked_public_key = chores->unchecked_private_key = chores->z =
      NULL;
}

void kplus_kem_publish(kem_session_t *session, size_t end) {
  kem_chores_t *chores = &session->chores;
  const size_t start = chores->published, size = 4 * (end - start);
  const kplus_word_t *words = chores->new_key + start;
  if (!start) kplus_kmac_start(&session->kmac, kKmacSha3_256);
  kplus_port_declassify(words, size);  // It is the public key.
  kplus_kmac_absorb(&session->kmac, words, size);
  if (chores->copy) kplus_copy(chores->copy + 4 * start, words, size);
  chores->published = end;
}
