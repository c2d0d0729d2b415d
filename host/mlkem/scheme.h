// ML-KEM's three algorithms, in an open session, on whole words. Each leaves
// KMAC idle and no chore due. After an error its outputs may hold anything.

#ifndef KPLUS_HOST_MLKEM_SCHEME_H_
#define KPLUS_HOST_MLKEM_SCHEME_H_

#include "session.h"

// Algorithm 16. `public_key` may be NULL, and neither it nor the seed needs
// alignment.
void kplus_kem_generate(kem_session_t *session, const uint8_t *seed,
                        uint8_t *public_key, kplus_word_t *key);

// Algorithm 17, with the modulus check. `random` and `secret` need no
// alignment.
void kplus_kem_encapsulate(kem_session_t *session,
                           const kplus_word_t *public_key,
                           const uint8_t *random, kplus_word_t *ciphertext,
                           uint8_t *secret);

// A private key of either form, expanded: where it is, or in the key's room. If
// it came expanded, its hash check becomes a chore.
const kplus_word_t *kplus_kem_expanded(kem_session_t *session,
                                       const uint8_t *key, size_t length);

// Algorithm 18. `secret` needs no alignment.
void kplus_kem_decapsulate(kem_session_t *session, const kplus_word_t *key,
                           const kplus_word_t *ciphertext, uint8_t *secret);

#endif  // KPLUS_HOST_MLKEM_SCHEME_H_
