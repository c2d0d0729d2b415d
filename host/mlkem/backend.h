// K-PKE (FIPS 203, section 5), which is all that differs between OTBN and Ibex.
//
// Every pointer is on a word boundary. Each function finds KMAC idle and leaves
// it so. After an error in the session it may do nothing, or write anything to
// its outputs. Encryption may do the session's chores, or leave them.

#ifndef KPLUS_HOST_MLKEM_BACKEND_H_
#define KPLUS_HOST_MLKEM_BACKEND_H_

#include "session.h"

struct kplus_mlkem_backend {
  // Algorithm 13, after G. `key` is an expanded key that has its rho, and gets
  // s and t. Once it has done with KMAC, it may start kplus_kem_publish.
  void (*generate)(kem_session_t *session, const uint32_t *sigma,
                   kplus_word_t *key);
  // Algorithm 14. Each piece of the ciphertext goes to kem_piece, and is
  // then given up with kplus_kem_piece_done. t need not be below q.
  void (*encrypt)(kem_session_t *session, const kplus_word_t *public_key,
                  const uint32_t *message, const uint32_t *seed);
  // Algorithm 15, with an expanded key. s need not be below q.
  void (*decrypt)(kem_session_t *session, const kplus_word_t *key,
                  const kplus_word_t *ciphertext, uint32_t *message);
  // Wipes the backend's device, if it has one.
  kplus_status_t (*close)(kem_session_t *session);
};

// The words of `session->memory` that each backend takes. OTBN's has every
// output of the PRF, and then all of A. Ibex's has its vector, a polynomial,
// and a row of A.
#define OTBN_NOISE_WORDS(k, eta) ((2u * (k) + 1) * 2 * (eta) * kWordsPerBit)
#define OTBN_WORDS(k, eta) \
  (OTBN_NOISE_WORDS(k, eta) + (k) * (k) * kEntryWords + kEntrySpareWords)
#define IBEX_SECRET_WORDS(k) ((3 * (k) + 2) * kEntryWords)
#define IBEX_WORDS(k) \
  (IBEX_SECRET_WORDS(k) + (k) * kEntryWords + kEntrySpareWords)
#define BACKEND_WORDS(k, eta) \
  (OTBN_WORDS(k, eta) > IBEX_WORDS(k) ? OTBN_WORDS(k, eta) : IBEX_WORDS(k))

#endif  // KPLUS_HOST_MLKEM_BACKEND_H_
