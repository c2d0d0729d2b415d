// The drop-in's three operations, compiled once for each level. A file
// includes a level's constants and then this.
//
// They go to the scheme directly, and not through one another, so that firmware
// which is short of flash links only what it calls.

#include "../otbn_bus.h"
#include "../stack.h"
#include "kplus/mldsa_tiny.h"
#include "level_template.h"
#include "scheme.h"

static const level_t kLevel = {LEVEL_MEMBERS};

// One instruction of the taped-out ROM's app, before and after ROM_EXT patches
// it.
enum { kProbeAddress = 0x888 };
static const uint32_t kUnpatched = 0xc1fa387b, kPatched = 0xc14fb87b;

static _Noreturn void trap(void) {
#ifdef KPLUS_PORT_TRAP
  KPLUS_PORT_TRAP();
#endif
  __builtin_trap();
}

// Extents that are wrong for the app in OTBN would fault, or lose part of it.
static void insist_on_the_boot_app(void) {
  if (!KPLUS_BOOT_APP_PROBE) return;
  uint32_t word = kplus_port_read32(kOtbnImem + kProbeAddress);
  if (word != kUnpatched && word != kPatched) trap();
}

// All of a call's memory.
typedef struct frame {
  kplus_mldsa_t mldsa;
  kplus_otbn_t otbn;
  kplus_otbn_app_t app;
  uint32_t
      copy[(KPLUS_BOOT_APP_IMEM_BYTES + KPLUS_BOOT_APP_DMEM_BYTES) / 4 + 1];
  uint32_t workspace[(LEVEL_BYTES(WORKSPACE) + LEVEL_BYTES(PRIVATE_KEY)) / 4];
} frame_t;

// Takes OTBN, and saves the boot app. If this succeeds, `leave` must follow.
static KPLUS_COLD KPLUS_NOINLINE kplus_status_t enter(frame_t *frame) {
  frame->mldsa = (kplus_mldsa_t){
      &kLevel,
      KPLUS_COMPACT ? &kplus_mldsa_on_compact_otbn : &kplus_mldsa_on_otbn,
      &frame->otbn, frame->workspace, sizeof frame->workspace};
  frame->app =
      (kplus_otbn_app_t){KPLUS_BOOT_APP_IMEM_BYTES, KPLUS_BOOT_APP_DMEM_ADDRESS,
                         KPLUS_BOOT_APP_DMEM_BYTES, frame->copy};
  KPLUS_TRY(kplus_otbn_open(&frame->otbn));
  insist_on_the_boot_app();
  return kplus_otbn_save(&frame->otbn, &frame->app);
}

// Puts the boot app back. Returns a failure to do so, or else `status`.
static KPLUS_COLD KPLUS_NOINLINE kplus_status_t leave(frame_t *frame,
                                                      kplus_status_t status) {
  kplus_status_t restored = kplus_otbn_restore(&frame->otbn, &frame->app);
  // The app's data may be secret.
  kplus_wipe(frame->copy + KPLUS_BOOT_APP_IMEM_BYTES / 4,
             KPLUS_BOOT_APP_DMEM_BYTES);
  return restored == kKplusOk ? status : restored;
}

// The caller would use the output, and anyone can sign for a key of zeros.
static void insist_on_success(kplus_status_t status, uint8_t *out,
                              size_t size) {
  if (status == kKplusOk) return;
  kplus_wipe(out, size);
  trap();
}

static KPLUS_COLD KPLUS_NOINLINE kplus_status_t
keygen(const kplus_mldsa_t *mldsa, uint8_t *public_key, const uint8_t *seed) {
  session_t session;
  if (!public_key || !seed) return kKplusBadArgument;
  KPLUS_TRY(kplus_session_open(&session, mldsa, 0, NULL));
  kplus_generate(&session, seed, public_key, NULL);
  return kplus_session_close(&session, mldsa);
}

static KPLUS_COLD KPLUS_NOINLINE void tiny_keygen(uint8_t *public_key,
                                                  const uint8_t *seed) {
  frame_t frame;
  kplus_status_t status = enter(&frame);
  if (status == kKplusOk) {
    status = keygen(&frame.mldsa, public_key, seed);
    status = leave(&frame, kplus_wipe_deep_stack(status));
  }
  insist_on_success(status, public_key, kLevel.public_key_bytes);
}

static KPLUS_COLD KPLUS_NOINLINE kplus_status_t
sign(const kplus_mldsa_t *mldsa, uint8_t *signature, const uint8_t *seed,
     const uint8_t *random, const kplus_mldsa_message_t *message) {
  uint8_t *private_key = (uint8_t *)mldsa->workspace;
  session_t session;
  if (!signature || !seed || !random ||
      kplus_missing(message->bytes, message->length))
    return kKplusBadArgument;
  KPLUS_TRY(
      kplus_session_open(&session, mldsa, kLevel.private_key_bytes, NULL));
  kplus_generate(&session, seed, NULL, private_key);
  kplus_sign(&session, private_key, message, random, signature);
  return kplus_session_close(&session, mldsa);
}

static KPLUS_COLD KPLUS_NOINLINE void tiny_sign(
    uint8_t *signature, const uint8_t *seed, const uint8_t *random,
    const uint8_t *bytes, size_t length, kplus_mldsa_form_t form) {
  const kplus_mldsa_message_t message = {
      .bytes = bytes, .length = length, .form = form};
  frame_t frame;
  kplus_status_t status = enter(&frame);
  if (status == kKplusOk) {
    status = sign(&frame.mldsa, signature, seed, random, &message);
    status = leave(&frame, kplus_wipe_deep_stack(status));
  }
  insist_on_success(status, signature, kLevel.signature_bytes);
}

static KPLUS_COLD KPLUS_NOINLINE kplus_status_t
verify(const kplus_mldsa_t *mldsa, const uint8_t *public_key,
       const uint8_t *signature, const kplus_mldsa_message_t *message) {
  session_t session;
  if (!public_key || !signature ||
      kplus_missing(message->bytes, message->length))
    return kKplusBadArgument;
  KPLUS_TRY(kplus_session_open(&session, mldsa, 0, NULL));
  kplus_status_t verdict =
      kplus_verify(&session, public_key, NULL, message, signature);
  KPLUS_TRY(kplus_session_close(&session, mldsa));
  return verdict;
}

// Only verification returns from a failure, and then with exactly 0.
static KPLUS_COLD KPLUS_NOINLINE int tiny_verify(const uint8_t *public_key,
                                                 const uint8_t *signature,
                                                 const uint8_t *bytes,
                                                 size_t length,
                                                 kplus_mldsa_form_t form) {
  const kplus_mldsa_message_t message = {
      .bytes = bytes, .length = length, .form = form};
  frame_t frame;
  kplus_status_t status = enter(&frame);
  if (status == kKplusOk) {
    status = verify(&frame.mldsa, public_key, signature, &message);
    status = leave(&frame, kplus_wipe_deep_stack(status));
  }
  return status == kKplusOk ? kKplusOk : 0;
}
