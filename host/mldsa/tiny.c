// embedpqc's seven calls. They go to the scheme directly, so that firmware
// which is short of flash links nothing that only kplus/mldsa.h offers.

#include "../otbn_bus.h"
#include "../stack.h"
#include "kplus/mldsa44_tiny.h"
#include "scheme.h"

typedef enum task { kKeygen, kSign, kVerify } task_t;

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

// `key` is a seed or a public key, and `other` the randomness or the signature.
static KPLUS_NOINLINE kplus_status_t compute(
    const kplus_mldsa_t *mldsa, task_t task, uint8_t *out, const uint8_t *key,
    const uint8_t *other, const kplus_mldsa_message_t *message) {
  uint8_t *private_key = (uint8_t *)mldsa->workspace;
  kplus_status_t verdict = kKplusOk;
  session_t session;
  if (!key || (task != kVerify && !out) || (task != kKeygen && !other) ||
      kplus_missing(message->bytes, message->length))
    return kKplusBadArgument;
  KPLUS_TRY(kplus_session_open(
      &session, mldsa, task == kSign ? KPLUS_MLDSA44_PRIVATE_KEY_BYTES : 0));
  if (task == kKeygen) {
    kplus_generate(&session, key, out, NULL);
  } else if (task == kSign) {
    kplus_generate(&session, key, NULL, private_key);
    kplus_sign(&session, private_key, message, other, out);
  } else {
    verdict = kplus_verify(&session, key, message, other);
  }
  KPLUS_TRY(kplus_session_close(&session, mldsa));
  return verdict;
}

// Only verification returns from a failure, and then with exactly 0.
static int run(task_t task, uint8_t *out, const uint8_t *key,
               const uint8_t *other, const uint8_t *bytes, size_t length,
               kplus_mldsa_form_t form) {
  uint32_t workspace[(KPLUS_MLDSA44_WORKSPACE_BYTES +
                      KPLUS_MLDSA44_PRIVATE_KEY_BYTES) /
                     4];
  uint32_t
      copy[(KPLUS_BOOT_APP_IMEM_BYTES + KPLUS_BOOT_APP_DMEM_BYTES) / 4 + 1];
  kplus_otbn_t otbn;
  const kplus_otbn_app_t app = {KPLUS_BOOT_APP_IMEM_BYTES,
                                KPLUS_BOOT_APP_DMEM_ADDRESS,
                                KPLUS_BOOT_APP_DMEM_BYTES, copy};
  const kplus_mldsa_t mldsa = {&kplus_mldsa44, &kplus_mldsa_on_otbn, &otbn,
                               workspace, sizeof workspace};
  const kplus_mldsa_message_t message = {
      .bytes = bytes, .length = length, .form = form};

  kplus_status_t status = kplus_otbn_open(&otbn);
  if (status == kKplusOk) {
    insist_on_the_boot_app();
    status = kplus_otbn_save(&otbn, &app);
  }
  if (status == kKplusOk) {
    status =
        kplus_wipe_deep_stack(compute(&mldsa, task, out, key, other, &message));
    kplus_status_t restored = kplus_otbn_restore(&otbn, &app);
    if (restored != kKplusOk) status = restored;
    // The app's data may be secret.
    kplus_wipe(copy + KPLUS_BOOT_APP_IMEM_BYTES / 4, KPLUS_BOOT_APP_DMEM_BYTES);
  }
  if (status == kKplusOk) return kKplusOk;
  if (task == kVerify) return 0;
  // The caller would use the output, and anyone can sign for a key of zeros.
  kplus_wipe(out, task == kKeygen ? MLDSA44_PUBLIC_KEY_BYTES
                                  : MLDSA44_SIGNATURE_BYTES);
  trap();
}

void mldsa44_tiny_pub_from_seed(
    uint8_t public_key[MLDSA44_PUBLIC_KEY_BYTES],
    const uint8_t seed[MLDSA44_PRIVATE_SEED_BYTES]) {
  run(kKeygen, public_key, seed, NULL, NULL, 0, kKplusMessage);
}

void mldsa44_tiny_sign(uint8_t signature[MLDSA44_SIGNATURE_BYTES],
                       const uint8_t seed[MLDSA44_PRIVATE_SEED_BYTES],
                       const uint8_t random[MLDSA44_RANDOMIZER_BYTES],
                       const uint8_t *message, size_t length) {
  run(kSign, signature, seed, random, message, length, kKplusMessage);
}

void mldsa44_tiny_sign_mu(uint8_t signature[MLDSA44_SIGNATURE_BYTES],
                          const uint8_t seed[MLDSA44_PRIVATE_SEED_BYTES],
                          const uint8_t random[MLDSA44_RANDOMIZER_BYTES],
                          const uint8_t mu[K_MU_BYTES]) {
  run(kSign, signature, seed, random, mu, KPLUS_MLDSA_MU_BYTES, kKplusMu);
}

void mldsa44_tiny_sign_deterministic(
    uint8_t signature[MLDSA44_SIGNATURE_BYTES],
    const uint8_t seed[MLDSA44_PRIVATE_SEED_BYTES], const uint8_t *message,
    size_t length) {
  mldsa44_tiny_sign(signature, seed, kplus_mldsa_deterministic, message,
                    length);
}

void mldsa44_tiny_sign_mu_deterministic(
    uint8_t signature[MLDSA44_SIGNATURE_BYTES],
    const uint8_t seed[MLDSA44_PRIVATE_SEED_BYTES],
    const uint8_t mu[K_MU_BYTES]) {
  mldsa44_tiny_sign_mu(signature, seed, kplus_mldsa_deterministic, mu);
}

int mldsa44_tiny_verify(const uint8_t public_key[MLDSA44_PUBLIC_KEY_BYTES],
                        const uint8_t signature[MLDSA44_SIGNATURE_BYTES],
                        const uint8_t *message, size_t length) {
  return run(kVerify, NULL, public_key, signature, message, length,
             kKplusMessage);
}

int mldsa44_tiny_verify_mu(const uint8_t public_key[MLDSA44_PUBLIC_KEY_BYTES],
                           const uint8_t signature[MLDSA44_SIGNATURE_BYTES],
                           const uint8_t mu[K_MU_BYTES]) {
  return run(kVerify, NULL, public_key, signature, mu, KPLUS_MLDSA_MU_BYTES,
             kKplusMu);
}
