// The known-answer test, for boot.

#include "scheme.h"

kplus_status_t kplus_mlkem_self_test(const kplus_mlkem_t *mlkem) {
  if (!mlkem || !mlkem->level) return kKplusBadArgument;
  const kem_level_t *level = mlkem->level;
  kem_session_t session;
  KPLUS_TRY(kplus_kem_open(&session, mlkem));

  // Byte i of d || z || m is i.
  uint8_t inputs[KPLUS_MLKEM_SEED_BYTES + KPLUS_MLKEM_RANDOM_BYTES];
  for (size_t i = 0; i < sizeof inputs; ++i) inputs[i] = (uint8_t)i;
  struct {
    uint8_t sent[KPLUS_MLKEM_SECRET_BYTES], received[KPLUS_MLKEM_SECRET_BYTES],
        rejected[KPLUS_MLKEM_SECRET_BYTES];
  } secrets;
  uint32_t *ciphertext = session.ciphertext_room, digest[4];
  const kplus_word_t *key =
      kplus_kem_expanded(&session, inputs, KPLUS_MLKEM_SEED_BYTES);
  kplus_kem_encapsulate(&session, key + vector_words(level),
                        inputs + KPLUS_MLKEM_SEED_BYTES, ciphertext,
                        secrets.sent);
  kplus_kem_decapsulate(&session, key, ciphertext, secrets.received);
  // This changes a coefficient of v by the least that it can, and not m.
  ciphertext[ciphertext_words(level) - 1] ^= 1u << (32 - level->dv);
  kplus_kem_decapsulate(&session, key, ciphertext, secrets.rejected);

  if (kem_ok(&session)) {
    kplus_kmac_start(&session.kmac, kKmacShake256);
    kplus_kmac_absorb(&session.kmac, key, 4 * private_key_words(level));
    kplus_kmac_absorb(&session.kmac, ciphertext, 4 * ciphertext_words(level));
    kplus_kmac_absorb(&session.kmac, &secrets, sizeof secrets);
    kplus_kmac_finish(&session.kmac, digest, 4);
    if (kplus_difference(digest, level->known_answer, sizeof digest))
      kplus_kem_note(&session, kKplusCheckFailed);
  }
  return kplus_kem_close(&session);
}
