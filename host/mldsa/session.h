// The state of one ML-DSA call, and the arithmetic that it hands to a backend.

#ifndef KPLUS_HOST_MLDSA_SESSION_H_
#define KPLUS_HOST_MLDSA_SESSION_H_

#include "../kmac.h"
#include "level.h"

// A backend may scale its NTT as it likes, if its inverse undoes that.
typedef enum operation {
  kNtt,              // [0, 16q) to [0, q).
  kIntt,             // [0, 16q) to [0, q).
  kSecretChallenge,  // Takes a narrow c, for kSmall and kT0. No output.
  kPublicChallenge,  // The same, for kT1.
  kSmall,            // A prepared narrow operand to its narrow product.
  kT0,               // Narrow, to c t0 + KPLUS_WIDE_OFFSET in 32 bits.
  kT1,               // The same for t1, which has no narrow offset.
} operation_t;

typedef struct session {
  const level_t *level;
  const kplus_mldsa_backend_t *backend;
  kplus_otbn_t *otbn;
  kplus_kmac_t kmac;
  // The first error of the scheme or the backend. KMAC keeps its own, and
  // `session_status` gives whichever came first.
  kplus_status_t status;

  slot_t *w;       // k slots.
  slot_t *y;       // l slots and one more. See the names below.
  slot_t *small;   // With a fast workspace: the prepared s2 and s1,
  slot_t *matrix;  // and the matrix, once `matrix_ready`.
  bool matrix_ready;
  bool otbn_used;
  size_t secret_bytes;  // Those at the workspace's start that the close wipes.

  // The operation under way.
  operation_t operation;
  uint32_t *operand;
} session_t;

// Once A y is done, the slots of y have these uses. The backend may keep c in
// its slot, and use the last two between a start and its finish.
enum { kChallengeSlot, kOperandSlot, kProductSlot, kSpareSlot };

// One operation is under way at a time. It may happen at its start, in the
// background, or at its finish, so its operand is the backend's until then.
// After an error neither does anything.
struct kplus_mldsa_backend {
  kplus_status_t (*start)(session_t *session);
  // A transform's `out` is its operand. NULL abandons a product.
  kplus_status_t (*finish)(session_t *session, uint32_t *out);
  // Turns a narrow operand into what kSmall takes, within its slot. May be
  // NULL.
  void (*prepare)(const level_t *level, slot_t slot);
  // Leaves no secret outside the workspace. May be NULL.
  kplus_status_t (*close)(session_t *session);
};

// `reserved` bytes at the start of the workspace are the caller's. If this
// fails, nothing has been touched, and no close follows.
kplus_status_t kplus_session_open(session_t *session,
                                  const kplus_mldsa_t *mldsa, size_t reserved);
// Wipes the workspace's secrets and the backend's, and returns the first error.
kplus_status_t kplus_session_close(session_t *session,
                                   const kplus_mldsa_t *mldsa);

void kplus_session_start(session_t *session, operation_t operation,
                         uint32_t *operand);
void kplus_session_finish(session_t *session, uint32_t *out);

// The call's first error, or kKplusOk. `status` is never set after an error of
// KMAC's, so if it holds an error, that was the first.
KPLUS_INLINE kplus_status_t session_status(const session_t *session) {
  return session->status != kKplusOk ? session->status : session->kmac.status;
}

KPLUS_INLINE bool session_ok(const session_t *session) {
  return session_status(session) == kKplusOk;
}

// Keeps the first status that is not kKplusOk.
KPLUS_INLINE void session_note(session_t *session, kplus_status_t status) {
  if (session_ok(session)) session->status = status;
}

// Transforms y[j], which the caller has just filled, while it fills the next.
void kplus_transform_next(session_t *session, size_t j);

// w = A y, for the transformed y. The last row is still under way, to be
// finished by `session_row`.
void kplus_multiply_matrix(session_t *session, const uint8_t *rho);

// Row i of w, taken in order.
KPLUS_INLINE uint32_t *session_row(session_t *session, size_t i) {
  if (i + 1 == session->level->k) kplus_session_finish(session, session->w[i]);
  return session->w[i];
}

#endif  // KPLUS_HOST_MLDSA_SESSION_H_
