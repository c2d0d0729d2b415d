#include "session.h"

KPLUS_NOINLINE bool kplus_session_ok(const session_t *session) {
  return session_status(session) == kKplusOk;
}

kplus_status_t kplus_session_open(session_t *session,
                                  const kplus_mldsa_t *mldsa, size_t reserved) {
  const level_t *level = mldsa->level;
  const size_t slots = level_slots(level),
               more = level->small_slots + (size_t)level->k * level->l;
  const size_t least_bytes = reserved + slots * sizeof(slot_t);
  if (!mldsa->backend || !mldsa->workspace ||
      mldsa->workspace_bytes < least_bytes)
    return kKplusBadArgument;
  slot_t *w = (slot_t *)(mldsa->workspace + reserved / 4);
  *session = (session_t){.level = level,
                         .backend = mldsa->backend,
                         .otbn = mldsa->otbn,
                         .status = kKplusOk,
                         .w = w,
                         .y = w + level->k,
                         .secret_bytes = least_bytes};
  if (mldsa->workspace_bytes >= least_bytes + more * sizeof(slot_t)) {
    session->small = w + slots;
    session->matrix = &session->small[level->small_slots].entry;
  }
  return kplus_kmac_open(&session->kmac);
}

kplus_status_t kplus_session_close(session_t *session,
                                   const kplus_mldsa_t *mldsa) {
  kplus_wipe(mldsa->workspace, session->secret_bytes);
  if (session->backend->close)
    session_note(session, session->backend->close(session));
  kplus_status_t hashed = kplus_kmac_close(&session->kmac);
  KPLUS_TRY(session->status);
  return hashed;
}

void kplus_session_start(session_t *session, operation_t operation,
                         slot_t *operand) {
  session->operation = operation;
  session->operand = operand;
  if (kplus_session_ok(session))
    session->status = session->backend->start(session);
}

void kplus_session_finish(session_t *session, slot_t *out) {
  if (kplus_session_ok(session))
    session->status = session->backend->finish(session, out);
}
