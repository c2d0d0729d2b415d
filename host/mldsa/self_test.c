// The known-answer test, for boot.

#include "../kmac.h"
#include "level.h"

static kplus_status_t compare_digest(const level_t *level,
                                     const uint8_t *public_key,
                                     const uint8_t *signature) {
  kplus_kmac_t kmac;
  uint32_t digest[4];
  KPLUS_TRY(kplus_kmac_open(&kmac));
  kplus_kmac_start(&kmac, kKmacShake256);
  kplus_kmac_absorb(&kmac, public_key, level->public_key_bytes);
  kplus_kmac_absorb(&kmac, signature, level->signature_bytes);
  kplus_kmac_finish(&kmac, digest, 4);
  KPLUS_TRY(kplus_kmac_close(&kmac));
  return kplus_difference(digest, level->known_answer, sizeof digest)
             ? kKplusCheckFailed
             : kKplusOk;
}

kplus_status_t kplus_mldsa_self_test(const kplus_mldsa_t *mldsa) {
  if (!mldsa || !mldsa->level || !mldsa->workspace) return kKplusBadArgument;
  const level_t *level = mldsa->level;
  const size_t key_bytes = level->public_key_bytes,
               signature_bytes = level->signature_bytes;
  if (mldsa->workspace_bytes < level_slots(level) * sizeof(slot_t) +
                                   level->private_key_bytes + signature_bytes)
    return kKplusBadArgument;

  // The signature goes at the workspace's end. The public key goes before it,
  // once signing has done with the room for the private key. None is a secret.
  const uint8_t *zeros = kplus_mldsa_deterministic;
  kplus_mldsa_message_t message = {.bytes = (const uint8_t *)"kplus",
                                   .length = 5};
  kplus_mldsa_t rest = *mldsa;
  rest.workspace_bytes -= signature_bytes;
  uint8_t *signature = (uint8_t *)rest.workspace + rest.workspace_bytes;
  KPLUS_TRY(kplus_mldsa_sign(&rest, zeros, KPLUS_MLDSA_SEED_BYTES, &message,
                             zeros, NULL, signature));
  rest.workspace_bytes -= key_bytes;
  uint8_t *public_key = signature - key_bytes;
  KPLUS_TRY(kplus_mldsa_keygen(&rest, zeros, public_key, NULL));
  KPLUS_TRY(compare_digest(level, public_key, signature));

  kplus_status_t verdict = kplus_mldsa_verify(
      &rest, public_key, key_bytes, &message, signature, signature_bytes);
  if (verdict != kKplusOk)
    return verdict == kKplusInvalidSignature ? kKplusCheckFailed : verdict;
  --message.length;
  verdict = kplus_mldsa_verify(&rest, public_key, key_bytes, &message,
                               signature, signature_bytes);
  return verdict == kKplusInvalidSignature ? kKplusOk
         : verdict == kKplusOk             ? kKplusCheckFailed
                                           : verdict;
}
