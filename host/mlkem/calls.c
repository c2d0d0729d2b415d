// The public calls. Each refuses its arguments before it touches anything,
// works in one session, and wipes the stack.

#include "../stack.h"
#include "scheme.h"

// Without a level, the size of an output is unknown.
static bool has_level(const kplus_mlkem_t *mlkem) {
  return mlkem && mlkem->level;
}

static bool is_public_length(const kem_level_t *level, size_t length) {
  return length == 4 * public_key_words(level);
}

static bool is_private_length(const kem_level_t *level, size_t length) {
  return length == KPLUS_MLKEM_SEED_BYTES ||
         length == 4 * private_key_words(level);
}

// Where an output is made: in place if that is on a word boundary, and
// otherwise in `room`, from where `deliver` copies it.
static kplus_word_t *place_for(uint8_t *out, uint32_t *room) {
  return out && (uintptr_t)out % 4 == 0 ? (kplus_word_t *)out : room;
}

static void deliver(uint8_t *out, const kplus_word_t *made, size_t count) {
  if (out && out != (const uint8_t *)made) kplus_copy(out, made, 4 * count);
}

static KPLUS_NOINLINE kplus_status_t keygen(const kplus_mlkem_t *mlkem,
                                            const uint8_t *seed,
                                            uint8_t *public_key,
                                            uint8_t *private_key) {
  kem_session_t session;
  if (!seed) return kKplusBadArgument;
  KPLUS_TRY(kplus_kem_open(&session, mlkem));
  kplus_word_t *key = place_for(private_key, session.key_room);
  session.key_in_room = key == session.key_room;
  kplus_kem_generate(&session, seed, public_key, key);
  deliver(private_key, key, private_key_words(session.level));
  return kplus_kem_close(&session);
}

kplus_status_t kplus_mlkem_keygen(const kplus_mlkem_t *mlkem,
                                  const uint8_t seed[KPLUS_MLKEM_SEED_BYTES],
                                  uint8_t *public_key, uint8_t *private_key) {
  if (!has_level(mlkem)) return kKplusBadArgument;
  kplus_status_t status = keygen(mlkem, seed, public_key, private_key);
  if (status != kKplusOk) {
    kplus_wipe(public_key, 4 * public_key_words(mlkem->level));
    kplus_wipe(private_key, 4 * private_key_words(mlkem->level));
  }
  return kplus_wipe_deep_stack(status);
}

static KPLUS_NOINLINE kplus_status_t
encaps(const kplus_mlkem_t *mlkem, const uint8_t *public_key, size_t key_length,
       const uint8_t *random, uint8_t *ciphertext, uint8_t *secret) {
  kem_session_t session;
  if (!has_level(mlkem) || kplus_missing(public_key, key_length) || !random ||
      !ciphertext || !secret)
    return kKplusBadArgument;
  if (!is_public_length(mlkem->level, key_length)) return kKplusBadKey;
  KPLUS_TRY(kplus_kem_open(&session, mlkem));
  kplus_word_t *made = place_for(ciphertext, session.ciphertext_room);
  kplus_kem_encapsulate(&session,
                        kplus_aligned(public_key, key_length, session.key_room),
                        random, made, secret);
  deliver(ciphertext, made, ciphertext_words(session.level));
  return kplus_kem_close(&session);
}

kplus_status_t kplus_mlkem_encaps(
    const kplus_mlkem_t *mlkem, const uint8_t *public_key, size_t key_length,
    const uint8_t random[KPLUS_MLKEM_RANDOM_BYTES], uint8_t *ciphertext,
    uint8_t secret[KPLUS_MLKEM_SECRET_BYTES]) {
  kplus_status_t status =
      encaps(mlkem, public_key, key_length, random, ciphertext, secret);
  if (status != kKplusOk) {
    if (has_level(mlkem))
      kplus_wipe(ciphertext, 4 * ciphertext_words(mlkem->level));
    kplus_wipe(secret, KPLUS_MLKEM_SECRET_BYTES);
  }
  return kplus_wipe_deep_stack(status);
}

static KPLUS_NOINLINE kplus_status_t decaps(
    const kplus_mlkem_t *mlkem, const uint8_t *private_key, size_t key_length,
    const uint8_t *ciphertext, size_t ciphertext_length, uint8_t *secret) {
  kem_session_t session;
  if (!has_level(mlkem) || kplus_missing(private_key, key_length) || !secret)
    return kKplusBadArgument;
  if (!is_private_length(mlkem->level, key_length)) return kKplusBadKey;
  if (!ciphertext || ciphertext_length != 4 * ciphertext_words(mlkem->level))
    return kKplusBadArgument;
  KPLUS_TRY(kplus_kem_open(&session, mlkem));
  const kplus_word_t *key =
      kplus_kem_expanded(&session, private_key, key_length);
  kplus_kem_decapsulate(
      &session, key,
      kplus_aligned(ciphertext, ciphertext_length, session.ciphertext_room),
      secret);
  return kplus_kem_close(&session);
}

kplus_status_t kplus_mlkem_decaps(const kplus_mlkem_t *mlkem,
                                  const uint8_t *private_key, size_t key_length,
                                  const uint8_t *ciphertext,
                                  size_t ciphertext_length,
                                  uint8_t secret[KPLUS_MLKEM_SECRET_BYTES]) {
  kplus_status_t status = decaps(mlkem, private_key, key_length, ciphertext,
                                 ciphertext_length, secret);
  if (status != kKplusOk) kplus_wipe(secret, KPLUS_MLKEM_SECRET_BYTES);
  return kplus_wipe_deep_stack(status);
}

static KPLUS_NOINLINE kplus_status_t check_pair(const kplus_mlkem_t *mlkem,
                                                const uint8_t *public_key,
                                                const uint8_t *private_key,
                                                size_t private_length,
                                                const uint8_t *random) {
  const kem_level_t *level = mlkem->level;
  kem_session_t session;
  uint8_t sent[KPLUS_MLKEM_SECRET_BYTES], received[KPLUS_MLKEM_SECRET_BYTES];
  KPLUS_TRY(kplus_kem_open(&session, mlkem));
  const kplus_word_t *key =
      kplus_kem_expanded(&session, private_key, private_length);
  const kplus_word_t *own_public_key = key + vector_words(level);
  kplus_kem_encapsulate(&session, own_public_key, random,
                        session.ciphertext_room, sent);
  kplus_kem_decapsulate(&session, key, session.ciphertext_room, received);
  if (kem_ok(&session)) {
    const uint32_t difference = kplus_difference(sent, received, sizeof sent) |
                                kplus_difference(public_key, own_public_key,
                                                 4 * public_key_words(level));
    // The verdict is the call's result.
    if (kplus_declassified(difference != 0))
      kplus_kem_note(&session, kKplusCheckFailed);
  }
  return kplus_kem_close(&session);
}

kplus_status_t kplus_mlkem_check_pair(
    const kplus_mlkem_t *mlkem, const uint8_t *public_key, size_t public_length,
    const uint8_t *private_key, size_t private_length,
    const uint8_t random[KPLUS_MLKEM_RANDOM_BYTES]) {
  if (!has_level(mlkem) || kplus_missing(public_key, public_length) ||
      kplus_missing(private_key, private_length) || !random)
    return kKplusBadArgument;
  if (!is_public_length(mlkem->level, public_length) ||
      !is_private_length(mlkem->level, private_length))
    return kKplusBadKey;
  return kplus_wipe_deep_stack(
      check_pair(mlkem, public_key, private_key, private_length, random));
}
