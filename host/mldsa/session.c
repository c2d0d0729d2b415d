#include "session.h"

#include "../otbn_handle.h"

KPLUS_NOINLINE bool kplus_session_ok(const session_t *session) {
  return session_status(session) == kKplusOk;
}

void kplus_session_note(session_t *session, kplus_status_t status) {
  if (kplus_session_ok(session)) session->status = status;
}

KPLUS_COLD kplus_status_t kplus_session_open(session_t *session,
                                             const kplus_mldsa_t *mldsa,
                                             size_t reserved,
                                             matrix_entry_t *matrix) {
  const level_t *level = mldsa->level;
  if (!mldsa->backend || !mldsa->workspace ||
      mldsa->workspace_bytes < reserved + level_slots(level) * sizeof(slot_t))
    return kKplusBadArgument;
  slot_t *first = (slot_t *)(mldsa->workspace + reserved / 4);
  size_t slots = (mldsa->workspace_bytes - reserved) / sizeof(slot_t);
  if (!matrix && slots >= level_slots(level) + level_entries(level)) {
    slots -= level_entries(level);
    matrix = &first[slots].entry;
  }
  kplus_wipe(session, sizeof *session);
  session->level = level;
  session->backend = mldsa->backend;
  session->otbn = mldsa->otbn;
  session->status = kKplusOk;
  session->first = session->dirty = first;
  session->limit = first + slots;
  session->matrix = matrix;
  return kplus_kmac_open(&session->kmac);
}

KPLUS_COLD kplus_status_t kplus_session_close(session_t *session,
                                              const kplus_mldsa_t *mldsa) {
  kplus_wipe(mldsa->workspace,
             (size_t)((uint8_t *)session->dirty - (uint8_t *)mldsa->workspace));
  if (session->backend->close)
    kplus_session_note(session, session->backend->close(session));
  kplus_status_t hashed = kplus_kmac_close(&session->kmac);
  KPLUS_TRY(session->status);
  return hashed;
}

void kplus_session_begin(session_t *session, const uint8_t *rho) {
  session->next = session->first;
  session->rho = rho;
  session->row = NULL;
  session->private_key = NULL;
  if (!session->matrix) session->sampled = 0;
}

slot_t *kplus_session_take(session_t *session, size_t count) {
  slot_t *slots = session->next;
  session->next += count;
  if (session->dirty < session->next) session->dirty = session->next;
  return slots;
}

void kplus_session_release(session_t *session, slot_t *slot) {
  kplus_wipe(slot, (size_t)(session->dirty - slot) * sizeof *slot);
  session->next = session->dirty = slot;
}

kplus_status_t kplus_session_wipe_otbn(session_t *session) {
  return session->otbn_used ? kplus_otbn_wipe(session->otbn) : kKplusOk;
}

bool kplus_session_claim(session_t *session, const kplus_otbn_entry_t *entry) {
  if (!kplus_session_ok(session)) return false;
  const otbn_sequence_t sequence =
      session->otbn_used ? kRunContinues : kRunBegins;
  session->status = session->otbn
                        ? kplus_otbn_claim(session->otbn, entry, sequence)
                        : kKplusBadArgument;
  if (session->status != kKplusOk) return false;
  session->otbn_used = true;
  return true;
}
