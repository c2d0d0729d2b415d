// The drop-in's seven calls at level 87.

#define KPLUS_ROLLED 1

#include "kplus/mldsa87_tiny.h"
#include "level87.h"
#include "tiny_template.h"

void mldsa87_tiny_pub_from_seed(
    uint8_t public_key[MLDSA87_PUBLIC_KEY_BYTES],
    const uint8_t seed[MLDSA87_PRIVATE_SEED_BYTES]) {
  tiny_keygen(public_key, seed);
}

void mldsa87_tiny_sign(uint8_t signature[MLDSA87_SIGNATURE_BYTES],
                       const uint8_t seed[MLDSA87_PRIVATE_SEED_BYTES],
                       const uint8_t random[MLDSA87_RANDOMIZER_BYTES],
                       const uint8_t *message, size_t length) {
  tiny_sign(signature, seed, random, message, length, kKplusMessage);
}

void mldsa87_tiny_sign_mu(uint8_t signature[MLDSA87_SIGNATURE_BYTES],
                          const uint8_t seed[MLDSA87_PRIVATE_SEED_BYTES],
                          const uint8_t random[MLDSA87_RANDOMIZER_BYTES],
                          const uint8_t mu[K_MU_BYTES]) {
  tiny_sign(signature, seed, random, mu, KPLUS_MLDSA_MU_BYTES, kKplusMu);
}

void mldsa87_tiny_sign_deterministic(
    uint8_t signature[MLDSA87_SIGNATURE_BYTES],
    const uint8_t seed[MLDSA87_PRIVATE_SEED_BYTES], const uint8_t *message,
    size_t length) {
  mldsa87_tiny_sign(signature, seed, kplus_mldsa_deterministic, message,
                    length);
}

void mldsa87_tiny_sign_mu_deterministic(
    uint8_t signature[MLDSA87_SIGNATURE_BYTES],
    const uint8_t seed[MLDSA87_PRIVATE_SEED_BYTES],
    const uint8_t mu[K_MU_BYTES]) {
  mldsa87_tiny_sign_mu(signature, seed, kplus_mldsa_deterministic, mu);
}

int mldsa87_tiny_verify(const uint8_t public_key[MLDSA87_PUBLIC_KEY_BYTES],
                        const uint8_t signature[MLDSA87_SIGNATURE_BYTES],
                        const uint8_t *message, size_t length) {
  return tiny_verify(public_key, signature, message, length, kKplusMessage);
}

int mldsa87_tiny_verify_mu(const uint8_t public_key[MLDSA87_PUBLIC_KEY_BYTES],
                           const uint8_t signature[MLDSA87_SIGNATURE_BYTES],
                           const uint8_t mu[K_MU_BYTES]) {
  return tiny_verify(public_key, signature, mu, KPLUS_MLDSA_MU_BYTES, kKplusMu);
}
