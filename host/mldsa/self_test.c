// The known-answer test, for boot.

#include "session.h"

kplus_status_t kplus_mldsa_self_test(const kplus_mldsa_t *mldsa) {
  const level_t *level = mldsa->level;
  const size_t key_bytes = level->public_key_bytes,
               signature_bytes = level->signature_bytes;
  const size_t taken = key_bytes + level->private_key_bytes + signature_bytes;
  if (!mldsa->workspace || mldsa->workspace_bytes < taken)
    return kKplusBadArgument;

  // The keys and the signature go at the workspace's end. None is a secret.
  kplus_mldsa_t rest = *mldsa;
  rest.workspace_bytes -= taken;
  uint8_t *public_key = (uint8_t *)mldsa->workspace + rest.workspace_bytes;
  uint8_t *signature = public_key + key_bytes,
          *private_key = signature + signature_bytes;
  const uint8_t *zeros = kplus_mldsa_deterministic;
  kplus_mldsa_message_t message = {.bytes = (const uint8_t *)"kplus",
                                   .length = 5};
  KPLUS_TRY(kplus_mldsa_keygen(&rest, zeros, public_key, private_key));
  KPLUS_TRY(kplus_mldsa_sign(&rest, private_key, level->private_key_bytes,
                             &message, zeros, public_key, signature));

  kplus_shake_t shake = {.status = kKplusOk};
  uint32_t digest[4];
  kplus_shake_start(&shake, kShake256);
  kplus_shake_absorb(&shake, public_key, key_bytes + signature_bytes);
  kplus_shake_finish(&shake, digest, 4);
  KPLUS_TRY(shake.status);
  if (kplus_difference(digest, level->known_answer, sizeof digest))
    return kKplusCheckFailed;

  --message.length;
  kplus_status_t verdict = kplus_mldsa_verify(
      &rest, public_key, key_bytes, &message, signature, signature_bytes);
  return verdict == kKplusInvalidSignature ? kKplusOk
         : verdict == kKplusOk             ? kKplusCheckFailed
                                           : verdict;
}
