#include "otbn_runs.h"

#include "../otbn_handle.h"
#include "kplus/images.h"
#include "otbn_matrix.h"

#define OF(level, name) KPLUS_MLKEM##level##_##name
#define ENTRY(level, mode) .mode = &kplus_entry_mlkem##level##_##mode

// clang-format off
#define IMAGE_MEMBERS(level)                                     \
  ENTRY(level, secrets), ENTRY(level, error), ENTRY(level, key), \
  ENTRY(level, randomness), ENTRY(level, u), ENTRY(level, v),    \
  ENTRY(level, ciphertext), ENTRY(level, message),               \
  .poly = OF(level, POLY), .inputs = OF(level, INPUTS), .side = OF(level, SIDE)
// clang-format on

// They are defined here, and not with the levels: levels.c says why.
const kem_image_t kplus_kem_image512 = {IMAGE_MEMBERS(512)};
const kem_image_t kplus_kem_image768 = {IMAGE_MEMBERS(768)};
const kem_image_t kplus_kem_image1024 = {
    IMAGE_MEMBERS(1024),
    .key_head = {&kplus_entry_mlkem1024_key_head, OF(1024, KEY_HEAD), 0},
    .u_head = {&kplus_entry_mlkem1024_u_head, OF(1024, ROW_HEAD),
               OF(1024, ROW_HEAD) * kBlockBytes},
    .packed_head = {&kplus_entry_mlkem1024_packed_head, OF(1024, ROW_HEAD),
                    OF(1024, ROW_HEAD) * kBlockBytes},
};

_Static_assert(OF(512, ROW_HEAD) == 0 && OF(768, ROW_HEAD) == 0,
               "only ML-KEM-1024 has heads");

KPLUS_COLD bool kplus_kem_begin(kem_session_t *session,
                                const kplus_otbn_entry_t *last) {
  const kem_image_t *image = session->level->image;
  kplus_otbn_t *otbn = session->otbn;
  if (!kem_ok(session)) return false;
  // A longer part of the image serves too, if it is there or will be needed.
  const kplus_otbn_image_t *held =
      otbn && otbn->open == kOtbnOpen && otbn->has_program ? otbn->image : NULL;
  if (held == image->u->image && last == image->key) last = image->u;
  if (held == image->message->image || session->will_decrypt)
    last = image->message;
  session->status =
      otbn ? kplus_otbn_claim(otbn, last, kRunBegins) : kKplusBadArgument;
  if (session->status != kKplusOk) return false;
  session->otbn_used = true;
  return true;
}

void kplus_kem_start(kem_session_t *session, const kplus_otbn_entry_t *entry) {
  kplus_otbn_execute(session->otbn, entry);
  session->running = entry;
}

KPLUS_NOINLINE bool kplus_kem_await(kem_session_t *session) {
  kplus_kem_sample_while_busy(session);
  if (!kem_ok(session)) return false;
  session->status =
      kplus_otbn_collect(session->otbn, session->running, 0, NULL, 0);
  return session->status == kKplusOk;
}

bool kplus_kem_feed(kem_session_t *session, const kem_row_t *row,
                    const kem_head_t *head) {
  const size_t k = session->level->k;
  const uint32_t poly = session->level->image->poly;
  if (head->entry) {
    kplus_kem_send_row(poly, row, k, 0, head->blocks);
    kplus_kem_start(session, head->entry);
    if (!kplus_kem_await(session)) return false;
  }
  kplus_kem_send_row(poly + head->rest, row, k, head->blocks, kRowBlocks);
  return true;
}

void kplus_kem_end(kem_session_t *session) {
  kplus_kem_finish_entry(session);
  if (kem_ok(session)) kplus_otbn_mark(session->otbn);
}
