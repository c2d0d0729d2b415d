// The state of one ML-DSA call, and the arithmetic that it hands to a backend.

#ifndef KPLUS_HOST_MLDSA_SESSION_H_
#define KPLUS_HOST_MLDSA_SESSION_H_

#include "../kmac.h"
#include "level.h"

// What a backend can do. The session_start_* and session_finish_* functions
// below give the forms that each takes and returns.
typedef enum operation {
  kNtt,
  kIntt,
  kSecretChallenge,  // Takes c, for kSmall and kT0.
  kPublicChallenge,  // Takes c, for kT1.
  kSmall,            // c times a polynomial of s1 or s2, or a pair of them.
  kT0,
  kT1,
} operation_t;

typedef struct session {
  const level_t *level;
  const kplus_mldsa_backend_t *backend;
  kplus_otbn_t *otbn;
  kplus_kmac_t kmac;
  // The first error of the scheme or the backend. KMAC keeps its own, and
  // `session_status` gives whichever came first.
  kplus_status_t status;

  slot_t *w;  // k slots.
  slot_t *y;  // l slots and one more. See the names below.
  // Only a fast workspace has these two. The first holds s2 and then s1,
  // prepared, and the second is filled once `matrix_ready`.
  slot_t *small;
  matrix_entry_t *matrix;
  bool matrix_ready;
  bool otbn_used;
  size_t secret_bytes;  // Those at the workspace's start that the close wipes.

  // The operation under way.
  operation_t operation;
  slot_t *operand;
} session_t;

// Once A y is done, the slots of y have these uses. The backend may keep c in
// its slot, and use the last two between a start and its finish.
enum { kChallengeSlot, kOperandSlot, kProductSlot, kSpareSlot };

// One operation is under way at a time. It may happen at its start, in the
// background, or at its finish, so its operand is the backend's until then.
// After an error neither does anything.
struct kplus_mldsa_backend {
  kplus_status_t (*start)(session_t *session);
  // A transform's `out` is its operand. It is NULL for a challenge, and to
  // abandon a product.
  kplus_status_t (*finish)(session_t *session, slot_t *out);
  // Turns a narrow operand into a prepared one, in place. It is NULL if the two
  // are the same.
  void (*prepare)(const level_t *level, narrow_poly_t *small);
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

// The scheme calls these two only through the typed functions below.
void kplus_session_start(session_t *session, operation_t operation,
                         slot_t *operand);
void kplus_session_finish(session_t *session, slot_t *out);

// The call's first error, or kKplusOk. `status` is never set after an error of
// KMAC's, so if it holds an error, that was the first.
KPLUS_INLINE kplus_status_t session_status(const session_t *session) {
  return session->status != kKplusOk ? session->status : session->kmac.status;
}

// Whether the call has had no error.
bool kplus_session_ok(const session_t *session);

// Keeps the first status that is not kKplusOk.
KPLUS_INLINE void session_note(session_t *session, kplus_status_t status) {
  if (kplus_session_ok(session)) session->status = status;
}

// A transform works in place, from [0, 16q) to [0, q). A backend may scale its
// NTT as it likes, if its inverse undoes that.
KPLUS_INLINE void session_start_ntt(session_t *session, ring_poly_t *poly) {
  kplus_session_start(session, kNtt, slot_of(poly));
}

KPLUS_INLINE void session_start_intt(session_t *session, ntt_poly_t *poly) {
  kplus_session_start(session, kIntt, slot_of(poly));
}

KPLUS_INLINE void session_finish_transform(session_t *session) {
  kplus_session_finish(session, session->operand);
}

// Where c is sampled. It is the backend's from the start of either challenge.
KPLUS_INLINE narrow_poly_t *session_challenge(session_t *session) {
  return &session->y[kChallengeSlot].narrow;
}

KPLUS_INLINE void session_start_secret_challenge(session_t *session) {
  kplus_session_start(session, kSecretChallenge, &session->y[kChallengeSlot]);
}

KPLUS_INLINE void session_start_public_challenge(session_t *session) {
  kplus_session_start(session, kPublicChallenge, &session->y[kChallengeSlot]);
}

// Finishes a challenge, or abandons a product.
KPLUS_INLINE void session_finish_unread(session_t *session) {
  kplus_session_finish(session, NULL);
}

// In place. The lanes of `small` have the offset `level_small_offset`.
KPLUS_INLINE prepared_poly_t *session_prepare(const session_t *session,
                                              narrow_poly_t *small) {
  if (session->backend->prepare)
    session->backend->prepare(session->level, small);
  return &slot_of(small)->prepared;
}

// The operand outlasts the product.
KPLUS_INLINE void session_start_small(session_t *session,
                                      prepared_poly_t *small) {
  kplus_session_start(session, kSmall, slot_of(small));
}

// The product has the offset `level_small_offset`, and lasts to the next
// finish.
KPLUS_INLINE const narrow_poly_t *session_finish_small(session_t *session) {
  kplus_session_finish(session, &session->y[kProductSlot]);
  return &session->y[kProductSlot].narrow;
}

// The lanes have the offset KPLUS_NARROW_OFFSET. The operand's slot is
// destroyed.
KPLUS_INLINE void session_start_t0(session_t *session, narrow_poly_t *t0) {
  kplus_session_start(session, kT0, slot_of(t0));
}

// The lanes have no offset. The operand's slot is destroyed.
KPLUS_INLINE void session_start_t1(session_t *session, narrow_poly_t *t1) {
  kplus_session_start(session, kT1, slot_of(t1));
}

// Gives c t0 or c t1, which lasts to the next finish.
KPLUS_INLINE const wide_poly_t *session_finish_wide(session_t *session) {
  kplus_session_finish(session, &session->y[kProductSlot]);
  return &session->y[kProductSlot].wide;
}

// Transforms y[j].ring, which the caller has just filled, while it fills the
// next.
void kplus_transform_next(session_t *session, size_t j);

// w = A y, for the transformed y. The last row is still under way, to be
// finished by `session_row`.
void kplus_multiply_matrix(session_t *session, const uint8_t *rho);

// Row i of w, in [0, q). The rows are taken in order.
KPLUS_INLINE ring_poly_t *session_row(session_t *session, size_t i) {
  if (i + 1 == session->level->k) session_finish_transform(session);
  return &session->w[i].ring;
}

#endif  // KPLUS_HOST_MLDSA_SESSION_H_
