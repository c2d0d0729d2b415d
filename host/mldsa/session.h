// The state of one ML-DSA call: its devices, its first error, and the slots of
// its workspace.

#ifndef KPLUS_HOST_MLDSA_SESSION_H_
#define KPLUS_HOST_MLDSA_SESSION_H_

#include "../kmac.h"
#include "backend.h"

// Words that a run of OTBN leaves in poly_a or poly_b, and where they go.
typedef struct run_output {
  uint32_t *words;
  size_t count;
} run_output_t;

// The step that OTBN has under way.
typedef struct run {
  const kplus_otbn_entry_t *entry;  // NULL if there is none.
  run_output_t a, b;
  hint_list_t hints;  // To be applied to output b.
} run_t;

struct session {
  const level_t *level;
  const backend_t *backend;
  kplus_otbn_t *otbn;
  kplus_kmac_t kmac;
  // The first error of the scheme or the backend. KMAC keeps its own, and
  // `session_status` gives whichever came first.
  kplus_status_t status;

  // The workspace. An algorithm takes slots from `first` up to `limit`, and
  // `next` is the one that it gets next. The close wipes everything below
  // `dirty`.
  slot_t *first, *next, *dirty, *limit;

  // A, if there is room for all of it. If not, `row` may have room for one row.
  // `sampled` counts the entries that have gone into either, row by row.
  const uint8_t *rho;
  matrix_entry_t *matrix, *row;
  size_t sampled;

  // What the scheme lends the backend from a challenge on. Key generation has
  // no challenge, and lends `operand` to each `key_row`. Verification lends no
  // `product`.
  const uint8_t *private_key;
  slot_t *operand, *product;
  // Only if `backend_needs_slots`. `secrets` may be NULL, or has a slot for
  // each two responses, and the first `transformed` of those are filled.
  slot_t *challenge, *secrets;
  size_t transformed;

  // The backends' own.
  bool otbn_used;
  run_t run;
};

// `reserved` bytes at the start of the workspace are the caller's. The matrix
// goes to `matrix`, unless that is NULL; it then goes to the workspace's end,
// if there is room. If this fails, nothing has been touched, and no close
// follows.
kplus_status_t kplus_session_open(session_t *session,
                                  const kplus_mldsa_t *mldsa, size_t reserved,
                                  matrix_entry_t *matrix);
// Wipes the workspace's secrets and the backend's, and returns the first error.
kplus_status_t kplus_session_close(session_t *session,
                                   const kplus_mldsa_t *mldsa);

// Starts an algorithm, which may take every slot anew. A matrix that has been
// sampled stays.
void kplus_session_begin(session_t *session, const uint8_t *rho);

KPLUS_INLINE size_t session_room(const session_t *session) {
  return (size_t)(session->limit - session->next);
}

// Takes slots, for which there must be room.
slot_t *kplus_session_take(session_t *session, size_t count);

// Wipes `slot` and all that were taken after it. Done while the backend works,
// this costs nothing, and the close has less to do.
void kplus_session_release(session_t *session, slot_t *slot);

// The call's first error, or kKplusOk. `status` is never set after an error of
// KMAC's, so if it holds an error, that was the first.
KPLUS_INLINE kplus_status_t session_status(const session_t *session) {
  return session->status != kKplusOk ? session->status : session->kmac.status;
}

// Whether the call has had no error.
bool kplus_session_ok(const session_t *session);

// Keeps the first status that is not kKplusOk.
void kplus_session_note(session_t *session, kplus_status_t status);

// Whether the backend's last step has outputs that are not valid yet.
KPLUS_INLINE bool session_outputs_due(const session_t *session) {
  return session->run.entry && (session->run.a.count || session->run.b.count);
}

// Makes the outputs of the backend's last step valid.
KPLUS_INLINE void session_settle(session_t *session) {
  if (session->backend->settle) session->backend->settle(session);
}

// For the `close` of a backend that uses OTBN.
kplus_status_t kplus_session_wipe_otbn(session_t *session);

// kplus_otbn_claim for the call's next run. Returns false after any error.
bool kplus_session_claim(session_t *session, const kplus_otbn_entry_t *entry);

#endif  // KPLUS_HOST_MLDSA_SESSION_H_
