// embedpqc's seven calls.

#include "../memory.h"
#include "kplus/mldsa.h"
#include "kplus/mldsa44_tiny.h"

typedef enum task { kKeygen, kSign, kVerify } task_t;

// `key` is a seed or a public key, and `other` the randomness or the signature.
// Returns exactly 0 on failure, when `out` is zero too.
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
  if (status == kKplusOk) status = kplus_otbn_save(&otbn, &app);
  if (status == kKplusOk) {
    status = task == kKeygen ? kplus_mldsa_keygen(&mldsa, key, out, NULL)
             : task == kSign
                 ? kplus_mldsa_sign(&mldsa, key, KPLUS_MLDSA_SEED_BYTES,
                                    &message, other, NULL, out)
                 : kplus_mldsa_verify(&mldsa, key, MLDSA44_PUBLIC_KEY_BYTES,
                                      &message, other, MLDSA44_SIGNATURE_BYTES);
    kplus_status_t restored = kplus_otbn_restore(&otbn, &app);
    if (restored != kKplusOk) status = restored;
    // The app's data may be secret.
    kplus_wipe(copy + KPLUS_BOOT_APP_IMEM_BYTES / 4, KPLUS_BOOT_APP_DMEM_BYTES);
  }
  if (status == kKplusOk) return kKplusOk;
  kplus_wipe(out, task == kKeygen ? MLDSA44_PUBLIC_KEY_BYTES
                                  : MLDSA44_SIGNATURE_BYTES);
  return 0;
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
                          const uint8_t mu[64]) {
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
    const uint8_t seed[MLDSA44_PRIVATE_SEED_BYTES], const uint8_t mu[64]) {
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
                           const uint8_t mu[64]) {
  return run(kVerify, NULL, public_key, signature, mu, KPLUS_MLDSA_MU_BYTES,
             kKplusMu);
}
