// What the public calls on plain keys and on prepared keys share.

#ifndef KPLUS_HOST_MLDSA_CALLS_H_
#define KPLUS_HOST_MLDSA_CALLS_H_

#include "message.h"
#include "scheme.h"

// The arguments of a call that signs, but for the key.
typedef struct signing {
  const kplus_mldsa_message_t *message;
  const uint8_t *random, *check_with;
  uint8_t *signature;
} signing_t;

// Without a level, the size of an output is unknown.
KPLUS_INLINE bool has_level(const kplus_mldsa_t *mldsa) {
  return mldsa && mldsa->level;
}

KPLUS_INLINE bool signing_acceptable(const signing_t *signing) {
  return kplus_message_acceptable(signing->message) && signing->random &&
         signing->signature;
}

// Whether this could be an expanded key, and not what a failed keygen leaves.
bool kplus_looks_expanded(const level_t *level, const uint8_t *key,
                          size_t length);

// Whether the signature will be deterministic. A stored key must then pass
// kplus_check_derived first. A damaged key would sign with the mask that the
// intact key uses for this message, and the two signatures would give away s1.
bool kplus_is_deterministic(const signing_t *signing);

// Signs with a key whose s1 and s2 are in range, and makes the check that
// `check_with` asks for. That may sample A again to `matrix`, unless it is
// NULL.
void kplus_sign_and_confirm(session_t *session, const uint8_t *key,
                            const signing_t *signing, matrix_entry_t *matrix);

#endif  // KPLUS_HOST_MLDSA_CALLS_H_
