// A product on OTBN, then an ML-DSA-44 key, signature and verification.

#include "kplus/mldsa.h"
#include "kplus/poly.h"
#include "sim.h"

static kplus_poly_t a, b, product;
static uint32_t workspace[KPLUS_MLDSA44_FAST_WORKSPACE_BYTES / 4];
static _Alignas(4) uint8_t public_key[KPLUS_MLDSA44_PUBLIC_KEY_BYTES],
    private_key[KPLUS_MLDSA44_PRIVATE_KEY_BYTES],
    signature[KPLUS_MLDSA44_SIGNATURE_BYTES];

// On a chip, take both from the entropy source or the key manager.
static const uint8_t kSeed[KPLUS_MLDSA_SEED_BYTES] = {1, 2, 3};
static const uint8_t kRandom[KPLUS_MLDSA_RANDOM_BYTES] = {4, 5, 6};

static kplus_status_t multiply(kplus_otbn_t *otbn) {
  a.coefficients[255] = 6;
  b.coefficients[1] = 7;
  kplus_status_t status =
      kplus_poly_mul(otbn, &kplus_polymul_t32, &a, &b, &product);
  sim_print("6 X^255 * 7 X = q - ");
  sim_print_number(KPLUS_Q - product.coefficients[0]);
  sim_print("\n");
  return status;
}

static kplus_status_t sign_and_verify(kplus_otbn_t *otbn) {
  const kplus_mldsa_t mldsa = {&kplus_mldsa44, &kplus_mldsa_on_otbn, otbn,
                               workspace, sizeof workspace};
  const kplus_mldsa_message_t message = {.bytes = (const uint8_t *)"hello",
                                         .length = 5};
  kplus_status_t status =
      kplus_mldsa_keygen(&mldsa, kSeed, public_key, private_key);
  if (status != kKplusOk) return status;
  status = kplus_mldsa_sign(&mldsa, private_key, sizeof private_key, &message,
                            kRandom, NULL, signature);
  if (status != kKplusOk) return status;
  return kplus_mldsa_verify(&mldsa, public_key, sizeof public_key, &message,
                            signature, sizeof signature);
}

int main(void) {
  kplus_otbn_t otbn;
  if (kplus_otbn_open(&otbn) != kKplusOk) return 1;
  kplus_status_t status = multiply(&otbn);
  if (status == kKplusOk) status = sign_and_verify(&otbn);
  if (kplus_otbn_close(&otbn) != kKplusOk || status != kKplusOk) return 1;
  sim_print("the signature is valid\n");
  return 0;
}
