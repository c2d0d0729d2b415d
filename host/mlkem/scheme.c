#include "scheme.h"

#include "backend.h"

enum { kSeedBytes = 4 * kSeedWords };

KPLUS_NOINLINE void kplus_kem_generate(kem_session_t *session,
                                       const uint8_t *seed, uint8_t *public_key,
                                       kplus_word_t *key) {
  const kem_level_t *level = session->level;
  kplus_word_t *new_key = key + vector_words(level),
               *hash = key + key_hash(level);
  uint32_t rho_sigma[2 * kSeedWords];
  kplus_kem_hash(session, kKmacSha3_512, rho_sigma, 2 * kSeedWords, seed,
                 &level->k, 1);
  kplus_port_declassify(rho_sigma, kSeedBytes);  // rho ends the public key.
  kplus_copy(new_key + vector_words(level), rho_sigma, kSeedBytes);
  kplus_copy(hash + kSeedWords, seed + kSeedBytes, kSeedBytes);

  session->chores.new_key = new_key;
  session->chores.copy = public_key;
  session->chores.published = 0;
  session->backend->generate(session, rho_sigma + kSeedWords, key);
  // After an error, t may be what the memory held before.
  if (kem_ok(session)) kplus_kem_publish(session, public_key_words(level));
  kplus_kmac_finish(&session->kmac, rho_sigma,
                    kem_ok(session) ? kSeedWords : 0);
  kplus_copy(hash, rho_sigma, kSeedBytes);
}

// (K, r) = G(m || hash), and the encryption of m with r.
static void encrypt(kem_session_t *session, const kplus_word_t *public_key,
                    const uint32_t *message, const void *hash,
                    uint32_t *secret_seed) {
  kplus_kem_hash(session, kKmacSha3_512, secret_seed, 2 * kSeedWords, message,
                 hash, kSeedBytes);
  session->backend->encrypt(session, public_key, message,
                            secret_seed + kSeedWords);
  kplus_kem_do_chores(session);
}

KPLUS_NOINLINE void kplus_kem_encapsulate(kem_session_t *session,
                                          const kplus_word_t *public_key,
                                          const uint8_t *random,
                                          kplus_word_t *ciphertext,
                                          uint8_t *secret) {
  const kem_level_t *level = session->level;
  uint32_t message[kSeedWords], hash[kSeedWords], secret_seed[2 * kSeedWords];
  kplus_copy(message, random, kSeedBytes);
  kplus_kem_hash(session, kKmacSha3_256, hash, kSeedWords, public_key,
                 public_key + kSeedWords, 4 * vector_words(level));
  session->chores.unchecked_public_key = public_key;
  session->ciphertext = ciphertext;
  encrypt(session, public_key, message, hash, secret_seed);
  if (!kem_ok(session)) return;
  // The ciphertext is made to be sent.
  kplus_port_declassify(ciphertext, 4 * ciphertext_words(level));
  kplus_copy(secret, secret_seed, kSeedBytes);
}

const kplus_word_t *kplus_kem_expanded(kem_session_t *session,
                                       const uint8_t *key, size_t length) {
  const kem_level_t *level = session->level;
  const kplus_word_t *expanded = session->key_room;
  session->will_decrypt = true;
  if (length == KPLUS_MLKEM_SEED_BYTES) {
    kplus_kem_generate(session, key, NULL, session->key_room);
  } else {
    expanded = kplus_aligned(key, length, session->key_room);
    // The public key and its hash are no secret, wherever they are kept.
    kplus_port_declassify(expanded + vector_words(level),
                          4 * (public_key_words(level) + kSeedWords));
    session->chores.unchecked_private_key = expanded;
  }
  session->key_in_room = expanded == session->key_room;
  return expanded;
}

KPLUS_NOINLINE void kplus_kem_decapsulate(kem_session_t *session,
                                          const kplus_word_t *key,
                                          const kplus_word_t *ciphertext,
                                          uint8_t *secret) {
  const kem_level_t *level = session->level;
  const kplus_word_t *hash = key + key_hash(level);
  uint32_t message[kSeedWords] = {0}, rejection[kSeedWords],
           secret_seed[2 * kSeedWords];
  session->ciphertext = NULL;
  session->expected = ciphertext;
  session->difference = 0;
  session->chores.z = hash + kSeedWords;
  session->chores.rejection = rejection;
  session->backend->decrypt(session, key, ciphertext, message);
  encrypt(session, key + vector_words(level), message, hash, secret_seed);
  if (!kem_ok(session)) return;

  // All ones if any bit differed. A comparison could become a branch.
  const uint32_t difference = kplus_opaque(session->difference),
                 rejected = kplus_opaque(
                     0u - ((difference | (0u - difference)) >> 31));
  for (size_t i = 0; i < kSeedWords; ++i)
    secret_seed[i] ^= rejected & (secret_seed[i] ^ rejection[i]);
  kplus_copy(secret, secret_seed, kSeedBytes);
}
