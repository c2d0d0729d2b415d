// The work of a call that no arithmetic waits for: the checks of the keys, and
// the hashes of a new key and of a ciphertext. The scheme sets these out, and
// the OTBN backend does them during its last run. No result is released before
// they are done.

#ifndef KPLUS_HOST_MLKEM_CHORES_H_
#define KPLUS_HOST_MLKEM_CHORES_H_

#include "../memory.h"

// A chore is due while its first pointer is not NULL.
typedef struct kem_chores {
  // The modulus check of a public key.
  const kplus_word_t *unchecked_public_key;
  // The hash check of an expanded key.
  const kplus_word_t *unchecked_private_key;
  // rejection = J(z || the ciphertext that is expected).
  const kplus_word_t *z;
  uint32_t *rejection;
  // For kplus_kem_publish: the new public key, where a copy of it goes if
  // anywhere, and how many of its words have been hashed and copied.
  const kplus_word_t *new_key;
  uint8_t *copy;
  size_t published;
} kem_chores_t;

struct kem_session;

// Does those that are due, on an idle KMAC. A check that fails is kKplusBadKey
// in the session.
void kplus_kem_do_chores(struct kem_session *session);

// Hashes and copies the new public key, from where the last call stopped up to
// word `end`. The first call takes KMAC, and the scheme finishes that stream.
void kplus_kem_publish(struct kem_session *session, size_t end);

#endif  // KPLUS_HOST_MLKEM_CHORES_H_
