// The public calls on prepared keys.
//
// A prepared key is a tag, the matrix, and the key as it is stored. A public
// key is followed by its tr. The tag is written last, so only a preparation
// that succeeded leaves one.

#include "../stack.h"
#include "calls.h"
#include "matrix.h"

// The tags, to which a level adds its k.
typedef enum kind { kPrivate = 0x56525000, kPublic = 0x42555000 } kind_t;

static size_t prepared_bytes(const level_t *level, kind_t kind) {
  return 4 + level_entries(level) * sizeof(matrix_entry_t) +
         (kind == kPrivate ? level->private_key_bytes
                           : (size_t)level->public_key_bytes + kHashBytes);
}

static matrix_entry_t *matrix_in(const kplus_mldsa_prepared_t *prepared) {
  return (matrix_entry_t *)(prepared->memory + 1);
}

static uint8_t *key_in(const level_t *level,
                       const kplus_mldsa_prepared_t *prepared) {
  return (uint8_t *)(matrix_in(prepared) + level_entries(level));
}

static uint32_t *tr_in(const level_t *level,
                       const kplus_mldsa_prepared_t *prepared) {
  return (uint32_t *)(key_in(level, prepared) + level->public_key_bytes);
}

static bool has_memory(const kplus_mldsa_prepared_t *prepared) {
  return prepared && prepared->memory;
}

static bool has_room(const level_t *level,
                     const kplus_mldsa_prepared_t *prepared, kind_t kind) {
  return prepared->bytes >= prepared_bytes(level, kind);
}

static bool holds(const level_t *level, const kplus_mldsa_prepared_t *prepared,
                  kind_t kind) {
  return has_room(level, prepared, kind) &&
         prepared->memory[0] == (uint32_t)kind + level->k;
}

void kplus_mldsa_wipe_prepared(const kplus_mldsa_prepared_t *prepared) {
  if (prepared) kplus_wipe(prepared->memory, prepared->bytes);
}

// Opens a session that samples its matrix into `prepared`.
static kplus_status_t open_to_prepare(session_t *session,
                                      const kplus_mldsa_t *mldsa,
                                      const kplus_mldsa_prepared_t *prepared,
                                      kind_t kind) {
  if (!has_memory(prepared) || !has_room(mldsa->level, prepared, kind))
    return kKplusBadArgument;
  // Nothing of a private key that was here may outlast its replacement.
  size_t used = prepared_bytes(mldsa->level, kind);
  kplus_wipe((uint8_t *)prepared->memory + used, prepared->bytes - used);
  prepared->memory[0] = 0;
  return kplus_session_open(session, mldsa, 0, matrix_in(prepared));
}

// Tags a preparation that has succeeded, and wipes any other.
static void conclude(kplus_status_t status, const kplus_mldsa_t *mldsa,
                     const kplus_mldsa_prepared_t *prepared, kind_t kind) {
  if (status == kKplusOk) {
    prepared->memory[0] = (uint32_t)kind + mldsa->level->k;
  } else {
    kplus_mldsa_wipe_prepared(prepared);
  }
}

static KPLUS_NOINLINE kplus_status_t
prepare_private(const kplus_mldsa_t *mldsa, const uint8_t *key,
                size_t key_length, const kplus_mldsa_prepared_t *prepared) {
  const bool from_seed = key_length == KPLUS_MLDSA_SEED_BYTES;
  session_t session;
  if (!has_level(mldsa) || kplus_missing(key, key_length))
    return kKplusBadArgument;
  if (!from_seed && !kplus_looks_expanded(mldsa->level, key, key_length))
    return kKplusBadKey;
  KPLUS_TRY(open_to_prepare(&session, mldsa, prepared, kPrivate));
  uint8_t *copy = key_in(mldsa->level, prepared);
  if (from_seed) {
    kplus_generate(&session, key, NULL, copy);
  } else {
    kplus_copy(copy, key, key_length);
    kplus_check_derived(&session, copy);
  }
  return kplus_session_close(&session, mldsa);
}

kplus_status_t kplus_mldsa_prepare_private(
    const kplus_mldsa_t *mldsa, const uint8_t *key, size_t key_length,
    const kplus_mldsa_prepared_t *prepared) {
  kplus_status_t status = prepare_private(mldsa, key, key_length, prepared);
  conclude(status, mldsa, prepared, kPrivate);
  return kplus_wipe_deep_stack(status);
}

static KPLUS_NOINLINE kplus_status_t
prepare_public(const kplus_mldsa_t *mldsa, const uint8_t *key,
               size_t key_length, const kplus_mldsa_prepared_t *prepared) {
  session_t session;
  if (!has_level(mldsa) || kplus_missing(key, key_length))
    return kKplusBadArgument;
  const level_t *level = mldsa->level;
  if (key_length != level->public_key_bytes) return kKplusBadKey;
  KPLUS_TRY(open_to_prepare(&session, mldsa, prepared, kPublic));
  uint8_t *copy = key_in(level, prepared);
  kplus_copy(copy, key, key_length);
  kplus_hash_public_key(&session.kmac, level, copy, tr_in(level, prepared));
  kplus_session_begin(&session, copy);
  kplus_sample_matrix(&session);
  return kplus_session_close(&session, mldsa);
}

kplus_status_t kplus_mldsa_prepare_public(
    const kplus_mldsa_t *mldsa, const uint8_t *public_key, size_t key_length,
    const kplus_mldsa_prepared_t *prepared) {
  kplus_status_t status =
      prepare_public(mldsa, public_key, key_length, prepared);
  conclude(status, mldsa, prepared, kPublic);
  return kplus_wipe_deep_stack(status);
}

// Opens a session that takes its matrix from `prepared`, and never writes it.
static kplus_status_t open_prepared(session_t *session,
                                    const kplus_mldsa_t *mldsa,
                                    const kplus_mldsa_prepared_t *prepared) {
  KPLUS_TRY(kplus_session_open(session, mldsa, 0, matrix_in(prepared)));
  session->sampled = level_entries(mldsa->level);
  return kKplusOk;
}

static KPLUS_NOINLINE kplus_status_t
sign(const kplus_mldsa_t *mldsa, const kplus_mldsa_prepared_t *prepared,
     const signing_t *signing) {
  session_t session;
  if (!has_memory(prepared) || !signing_acceptable(signing))
    return kKplusBadArgument;
  if (!holds(mldsa->level, prepared, kPrivate)) return kKplusBadKey;
  KPLUS_TRY(open_prepared(&session, mldsa, prepared));
  const uint8_t *key = key_in(mldsa->level, prepared);
  if (kplus_is_deterministic(signing)) kplus_check_derived(&session, key);
  kplus_sign_and_confirm(&session, key, signing, NULL);
  return kplus_session_close(&session, mldsa);
}

kplus_status_t kplus_mldsa_sign_prepared(
    const kplus_mldsa_t *mldsa, const kplus_mldsa_prepared_t *prepared,
    const kplus_mldsa_message_t *message,
    const uint8_t random[KPLUS_MLDSA_RANDOM_BYTES], const uint8_t *check_with,
    uint8_t *signature) {
  if (!has_level(mldsa)) return kKplusBadArgument;
  const signing_t signing = {message, random, check_with, signature};
  kplus_status_t status = sign(mldsa, prepared, &signing);
  if (status != kKplusOk) kplus_wipe(signature, mldsa->level->signature_bytes);
  return kplus_wipe_deep_stack(status);
}

static KPLUS_NOINLINE kplus_status_t
verify(const kplus_mldsa_t *mldsa, const kplus_mldsa_prepared_t *prepared,
       const kplus_mldsa_message_t *message, const uint8_t *signature) {
  session_t session;
  KPLUS_TRY(open_prepared(&session, mldsa, prepared));
  kplus_status_t verdict =
      kplus_verify(&session, key_in(mldsa->level, prepared),
                   tr_in(mldsa->level, prepared), message, signature);
  KPLUS_TRY(kplus_session_close(&session, mldsa));
  return verdict;
}

kplus_status_t kplus_mldsa_verify_prepared(
    const kplus_mldsa_t *mldsa, const kplus_mldsa_prepared_t *prepared,
    const kplus_mldsa_message_t *message, const uint8_t *signature,
    size_t signature_length) {
  if (!has_level(mldsa) || !has_memory(prepared) ||
      kplus_missing(signature, signature_length) ||
      !kplus_message_acceptable(message))
    return kKplusBadArgument;
  if (!holds(mldsa->level, prepared, kPublic)) return kKplusBadKey;
  if (signature_length != mldsa->level->signature_bytes)
    return kKplusInvalidSignature;
  return kplus_wipe_deep_stack(verify(mldsa, prepared, message, signature));
}
