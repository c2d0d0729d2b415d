// The state of one ML-KEM call: its devices, its first error, its workspace,
// and the work that can wait.

#ifndef KPLUS_HOST_MLKEM_SESSION_H_
#define KPLUS_HOST_MLKEM_SESSION_H_

#include "../kmac.h"
#include "chores.h"
#include "level.h"

// The OTBN backend's A, which it samples an entry after another while it waits.
typedef struct kem_matrix {
  const kplus_word_t *rho;  // NULL until the first use.
  bool by_columns;          // Whether its lines are columns, and not rows.
  // The lines that are whole, the entries of the next, and the coefficients of
  // the entry after those.
  size_t lines, entries, taken;
  bool under_way;  // Whether KMAC has that entry's stream.
} kem_matrix_t;

typedef struct kem_session {
  const kem_level_t *level;
  const kplus_mlkem_backend_t *backend;
  kplus_otbn_t *otbn;
  kplus_kmac_t kmac;
  // The first error of the scheme or the backend. KMAC keeps its own.
  kplus_status_t status;

  // The workspace: rooms for an expanded key and a ciphertext, and the
  // backend's memory. The close wipes the key's room if `key_in_room`, and the
  // first `secret_words` of the memory.
  uint32_t *key_room, *ciphertext_room, *memory;
  bool key_in_room;
  size_t secret_words;

  kem_chores_t chores;

  // Encryption writes to `ciphertext`. If that is NULL, it compares with
  // `expected` instead, and ORs all differences into `difference`.
  kplus_word_t *ciphertext;
  const kplus_word_t *expected;
  uint32_t difference;

  // The OTBN backend's own. It loads all its code at once if `will_decrypt`.
  bool will_decrypt, otbn_used;
  const kplus_otbn_entry_t *running;
  kem_matrix_t matrix;
} kem_session_t;

// If this fails, nothing has been touched, and no close follows.
kplus_status_t kplus_kem_open(kem_session_t *session,
                              const kplus_mlkem_t *mlkem);

// Wipes the workspace's secrets and the backend's, and returns the first error.
kplus_status_t kplus_kem_close(kem_session_t *session);

// Whether the call has had no error.
KPLUS_INLINE bool kem_ok(const kem_session_t *session) {
  return session->status == kKplusOk && session->kmac.status == kKplusOk;
}

// Keeps the first status that is not kKplusOk.
void kplus_kem_note(kem_session_t *session, kplus_status_t status);

// Wipes the secrets in the backend's memory. Done while OTBN works, this costs
// nothing, and the close has less to do.
void kplus_kem_wipe_memory(kem_session_t *session);

// The first `count` words of a hash of `first`, which has 32 bytes, and `rest`.
void kplus_kem_hash(kem_session_t *session, kmac_mode_t mode, uint32_t *out,
                    size_t count, const void *first, const void *rest,
                    size_t rest_bytes);

// PRF (equation 4.3), for fields of 2 eta bits.
void kplus_kem_prf(kem_session_t *session, uint32_t *out, const uint32_t *seed,
                   size_t counter, unsigned eta);

// Where encryption puts piece i of its ciphertext. That may be `scratch`, which
// has kMostPieceWords, and is then as secret as the message.
KPLUS_INLINE kplus_word_t *kem_piece(const kem_session_t *session, size_t i,
                                     uint32_t *scratch) {
  return session->ciphertext
             ? session->ciphertext + piece_start(session->level, i)
             : scratch;
}

// Once the piece is there. If it is in `scratch`, this compares it.
void kplus_kem_piece_done(kem_session_t *session, size_t i,
                          const uint32_t *scratch);

#endif  // KPLUS_HOST_MLKEM_SESSION_H_
