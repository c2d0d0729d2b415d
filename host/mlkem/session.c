#include "backend.h"

void kplus_kem_note(kem_session_t *session, kplus_status_t status) {
  if (kem_ok(session)) session->status = status;
}

KPLUS_COLD kplus_status_t kplus_kem_open(kem_session_t *session,
                                         const kplus_mlkem_t *mlkem) {
  const kem_level_t *level = mlkem->level;
  if (!mlkem->backend || !mlkem->workspace ||
      mlkem->workspace_bytes < level->workspace_bytes)
    return kKplusBadArgument;
  kplus_wipe(session, sizeof *session);
  session->level = level;
  session->backend = mlkem->backend;
  session->otbn = mlkem->otbn;
  session->status = kKplusOk;
  session->key_room = mlkem->workspace;
  session->ciphertext_room = session->key_room + private_key_words(level);
  session->memory = session->ciphertext_room + ciphertext_words(level);
  return kplus_kmac_open(&session->kmac);
}

void kplus_kem_wipe_memory(kem_session_t *session) {
  kplus_wipe(session->memory, 4 * session->secret_words);
  session->secret_words = 0;
}

KPLUS_COLD kplus_status_t kplus_kem_close(kem_session_t *session) {
  kplus_kem_wipe_memory(session);
  if (session->key_in_room)
    kplus_wipe(session->key_room, 4 * private_key_words(session->level));
  // A ciphertext that a fault has left half made may give its message away.
  if (!kem_ok(session))
    kplus_wipe(session->ciphertext_room, 4 * ciphertext_words(session->level));
  if (session->backend->close)
    kplus_kem_note(session, session->backend->close(session));
  kplus_status_t hashed = kplus_kmac_close(&session->kmac);
  KPLUS_TRY(session->status);
  return hashed;
}

KPLUS_NOINLINE void kplus_kem_hash(kem_session_t *session, kmac_mode_t mode,
                                   uint32_t *out, size_t count,
                                   const void *first, const void *rest,
                                   size_t rest_bytes) {
  kplus_kmac_start(&session->kmac, mode);
  kplus_kmac_absorb(&session->kmac, first, 4 * kSeedWords);
  kplus_kmac_absorb(&session->kmac, rest, rest_bytes);
  kplus_kmac_finish(&session->kmac, out, count);
}

void kplus_kem_prf(kem_session_t *session, uint32_t *out, const uint32_t *seed,
                   size_t counter, unsigned eta) {
  const uint8_t byte = (uint8_t)counter;
  kplus_kem_hash(session, kKmacShake256, out, 2 * eta * kWordsPerBit, seed,
                 &byte, 1);
}

KPLUS_WORD_ALIGNED void kplus_kem_piece_done(kem_session_t *session, size_t i,
                                             const uint32_t *scratch) {
  if (session->ciphertext) return;
  const kplus_word_t *expected =
      session->expected + piece_start(session->level, i);
  uint32_t difference = session->difference;
  for (unsigned bit = piece_bits(session->level, i); bit; --bit) {
    uint32_t words[kWordsPerBit];
    KPLUS_UNROLL(8)
    for (size_t n = 0; n < kWordsPerBit; ++n) words[n] = *scratch++;
    KPLUS_UNROLL(4)
    for (size_t n = 0; n < kWordsPerBit; n += 2, expected += 2) {
      uint32_t first = expected[0], second = expected[1];
      KPLUS_LOADED(first, second);
      difference |= (words[n] ^ first) | (words[n + 1] ^ second);
    }
  }
  session->difference = difference;
}
