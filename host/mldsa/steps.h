// The steps of backend.h on Ibex, for a backend that brings only its two
// transforms. Each step is done when it returns, and so must `transform` be.

#ifndef KPLUS_HOST_MLDSA_STEPS_H_
#define KPLUS_HOST_MLDSA_STEPS_H_

#include "session.h"

void kplus_step_key_row(session_t *session, key_row_t *out, row_poly_t *row,
                        const uint8_t *s2);
void kplus_step_commit_row(session_t *session, uint32_t *w1, row_poly_t *row);
void kplus_step_challenge(session_t *session, const challenge_terms_t *terms);
response_t kplus_step_respond(session_t *session, size_t i);
const wide_poly_t *kplus_step_hint(session_t *session, size_t i);
void kplus_step_rebuild_row(session_t *session, uint32_t *w1, row_poly_t *row,
                            const uint8_t *t1, hint_list_t hints);

// Those members of a backend's initialiser.
#define STEPS_ON_IBEX                                                 \
  .key_row = kplus_step_key_row, .commit_row = kplus_step_commit_row, \
  .challenge = kplus_step_challenge, .respond = kplus_step_respond,   \
  .hint = kplus_step_hint, .rebuild_row = kplus_step_rebuild_row

#endif  // KPLUS_HOST_MLDSA_STEPS_H_
