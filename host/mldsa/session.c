#include "session.h"

void kplus_session_open(session_t *session, const kplus_mldsa_t *mldsa,
                        size_t reserved) {
  const level_t *level = mldsa->level;
  *session = (session_t){.level = level,
                         .backend = mldsa->backend,
                         .otbn = mldsa->otbn,
                         .shake.status = kKplusOk};
  size_t slots = level->k + level->l + 1u,
         more = level->small_slots + (size_t)level->k * level->l;
  if (!mldsa->workspace ||
      mldsa->workspace_bytes < reserved + slots * sizeof(slot_t)) {
    session->shake.status = kKplusBadArgument;
    return;
  }
  session->w = (slot_t *)(mldsa->workspace + reserved / 4);
  session->y = session->w + level->k;
  if (mldsa->workspace_bytes >= reserved + (slots + more) * sizeof(slot_t)) {
    session->small = session->w + slots;
    session->matrix = session->small + level->small_slots;
    slots += level->small_slots;
  }
  session->secret_bytes = reserved + slots * sizeof(slot_t);
}

kplus_status_t kplus_session_close(session_t *session,
                                   const kplus_mldsa_t *mldsa) {
  kplus_wipe(mldsa->workspace, session->secret_bytes);
  if (session->backend->close)
    session_note(session, session->backend->close(session));
  return session->shake.status;
}

void kplus_session_start(session_t *session, operation_t operation,
                         uint32_t *operand) {
  session->operation = operation;
  session->operand = operand;
  if (session_ok(session))
    session->shake.status = session->backend->start(session);
}

void kplus_session_finish(session_t *session, uint32_t *out) {
  if (session_ok(session))
    session->shake.status = session->backend->finish(session, out);
}
