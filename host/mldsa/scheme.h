// FIPS 204's internal algorithms, within an open session. They trust their
// arguments, and leave their errors in the session.

#ifndef KPLUS_HOST_MLDSA_SCHEME_H_
#define KPLUS_HOST_MLDSA_SCHEME_H_

#include "session.h"

// Algorithm 6. Either output may be NULL.
KPLUS_NOINLINE void kplus_generate(session_t *session, const uint8_t *seed,
                                   uint8_t *public_key, uint8_t *private_key);

// Notes kKplusBadKey unless s1 and s2 of an expanded key are in range.
void kplus_check_secrets(session_t *session, const uint8_t *key);

// The same, and also unless t0 and tr are what rho, s1 and s2 give.
KPLUS_NOINLINE void kplus_check_derived(session_t *session, const uint8_t *key);

// Algorithm 7, with an expanded key whose s1 and s2 are in range.
KPLUS_NOINLINE void kplus_sign(session_t *session, const uint8_t *key,
                               const kplus_mldsa_message_t *message,
                               const uint8_t *random, uint8_t *signature);

// Algorithm 8. `tr` is the hash of the public key, or NULL if that is not known
// yet. The verdict stands only if the session then closes well.
KPLUS_NOINLINE kplus_status_t kplus_verify(session_t *session,
                                           const uint8_t *public_key,
                                           const uint32_t *tr,
                                           const kplus_mldsa_message_t *message,
                                           const uint8_t *signature);

#endif  // KPLUS_HOST_MLDSA_SCHEME_H_
