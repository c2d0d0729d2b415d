// The public calls on whole messages. Each refuses its arguments before it
// touches anything, works in one session, and wipes the stack.

#include "calls.h"

#include "../stack.h"

static KPLUS_NOINLINE kplus_status_t keygen(const kplus_mldsa_t *mldsa,
                                            const uint8_t *seed,
                                            uint8_t *public_key,
                                            uint8_t *private_key) {
  session_t session;
  if (!seed) return kKplusBadArgument;
  KPLUS_TRY(kplus_session_open(&session, mldsa, 0, NULL));
  kplus_generate(&session, seed, public_key, private_key);
  return kplus_session_close(&session, mldsa);
}

kplus_status_t kplus_mldsa_keygen(const kplus_mldsa_t *mldsa,
                                  const uint8_t seed[KPLUS_MLDSA_SEED_BYTES],
                                  uint8_t *public_key, uint8_t *private_key) {
  if (!has_level(mldsa)) return kKplusBadArgument;
  kplus_status_t status = keygen(mldsa, seed, public_key, private_key);
  if (status != kKplusOk) {
    kplus_wipe(public_key, mldsa->level->public_key_bytes);
    kplus_wipe(private_key, mldsa->level->private_key_bytes);
  }
  return kplus_wipe_deep_stack(status);
}

// Whether 32 bytes are all zero. Fresh randomness and a real tr never are, so
// the answer says nothing of either.
static bool all_zero(const uint8_t *bytes) {
  return kplus_declassified(!kplus_difference(bytes, kplus_mldsa_deterministic,
                                              KPLUS_MLDSA_RANDOM_BYTES));
}

bool kplus_is_deterministic(const signing_t *signing) {
  return all_zero(signing->random);
}

bool kplus_looks_expanded(const level_t *level, const uint8_t *key,
                          size_t length) {
  return length == level->private_key_bytes && !all_zero(key + kKeyTr);
}

static KPLUS_NOINLINE kplus_status_t check_key(const kplus_mldsa_t *mldsa,
                                               const uint8_t *key,
                                               size_t length) {
  session_t session;
  if (!kplus_looks_expanded(mldsa->level, key, length)) return kKplusBadKey;
  KPLUS_TRY(kplus_session_open(&session, mldsa, 0, NULL));
  kplus_check_derived(&session, key);
  return kplus_session_close(&session, mldsa);
}

kplus_status_t kplus_mldsa_check_key(const kplus_mldsa_t *mldsa,
                                     const uint8_t *key, size_t key_length) {
  if (!has_level(mldsa) || kplus_missing(key, key_length))
    return kKplusBadArgument;
  return kplus_wipe_deep_stack(check_key(mldsa, key, key_length));
}

// Verifies as a stranger would, with nothing that signing computed. The key's
// tr must be the public key's too, or a mu streamed from it is not the
// message's.
static KPLUS_NOINLINE bool confirmed(session_t *session, const uint8_t *key,
                                     const signing_t *signing) {
  uint32_t tr[kHashWords];
  kplus_hash_public_key(&session->kmac, session->level, signing->check_with,
                        tr);
  return !kplus_difference(tr, key + kKeyTr, kHashBytes) &&
         kplus_verify(session, signing->check_with, tr, signing->message,
                      signing->signature) == kKplusOk;
}

void kplus_sign_and_confirm(session_t *session, const uint8_t *key,
                            const signing_t *signing, matrix_entry_t *matrix) {
  if (!kplus_session_ok(session)) return;
  kplus_sign(session, key, signing->message, signing->random,
             signing->signature);
  if (!kplus_session_ok(session) || !signing->check_with) return;
  session->matrix = matrix;
  session->sampled = 0;
  if (!confirmed(session, key, signing))
    kplus_session_note(session, kKplusCheckFailed);
}

static KPLUS_NOINLINE kplus_status_t sign(const kplus_mldsa_t *mldsa,
                                          const uint8_t *key, size_t key_length,
                                          const signing_t *signing) {
  const level_t *level = mldsa->level;
  const bool from_seed = key_length == KPLUS_MLDSA_SEED_BYTES;
  session_t session;
  if (kplus_missing(key, key_length) || !signing_acceptable(signing))
    return kKplusBadArgument;
  if (!from_seed && !kplus_looks_expanded(level, key, key_length))
    return kKplusBadKey;
  KPLUS_TRY(kplus_session_open(&session, mldsa,
                               from_seed ? level->private_key_bytes : 0, NULL));

  if (from_seed) {
    kplus_generate(&session, key, NULL, (uint8_t *)mldsa->workspace);
    key = (const uint8_t *)mldsa->workspace;
  } else if (kplus_is_deterministic(signing)) {
    kplus_check_derived(&session, key);
  } else {
    kplus_check_secrets(&session, key);
  }
  kplus_sign_and_confirm(&session, key, signing, session.matrix);
  return kplus_session_close(&session, mldsa);
}

kplus_status_t kplus_mldsa_sign(const kplus_mldsa_t *mldsa, const uint8_t *key,
                                size_t key_length,
                                const kplus_mldsa_message_t *message,
                                const uint8_t random[KPLUS_MLDSA_RANDOM_BYTES],
                                const uint8_t *check_with, uint8_t *signature) {
  if (!has_level(mldsa)) return kKplusBadArgument;
  const signing_t signing = {message, random, check_with, signature};
  kplus_status_t status = sign(mldsa, key, key_length, &signing);
  if (status != kKplusOk) kplus_wipe(signature, mldsa->level->signature_bytes);
  return kplus_wipe_deep_stack(status);
}

static KPLUS_NOINLINE kplus_status_t
verify(const kplus_mldsa_t *mldsa, const uint8_t *public_key,
       const kplus_mldsa_message_t *message, const uint8_t *signature) {
  session_t session;
  KPLUS_TRY(kplus_session_open(&session, mldsa, 0, NULL));
  kplus_status_t verdict =
      kplus_verify(&session, public_key, NULL, message, signature);
  KPLUS_TRY(kplus_session_close(&session, mldsa));
  return verdict;
}

kplus_status_t kplus_mldsa_verify(const kplus_mldsa_t *mldsa,
                                  const uint8_t *public_key, size_t key_length,
                                  const kplus_mldsa_message_t *message,
                                  const uint8_t *signature,
                                  size_t signature_length) {
  if (!has_level(mldsa) || kplus_missing(public_key, key_length) ||
      kplus_missing(signature, signature_length))
    return kKplusBadArgument;
  if (key_length != mldsa->level->public_key_bytes) return kKplusBadKey;
  if (!kplus_message_acceptable(message)) return kKplusBadArgument;
  if (signature_length != mldsa->level->signature_bytes)
    return kKplusInvalidSignature;
  return kplus_wipe_deep_stack(verify(mldsa, public_key, message, signature));
}
