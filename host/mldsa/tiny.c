// The drop-in at level 44: embedpqc's seven calls.

#define KPLUS_ROLLED 1

#include "kplus/mldsa44_tiny.h"
#include "level44.h"
#include "tiny_template.h"

void mldsa44_tiny_pub_from_seed(
    uint8_t public_key[MLDSA44_PUBLIC_KEY_BYTES],
    const uint8_t seed[MLDSA44_PRIVATE_SEED_BYTES]) {
  tiny_keygen(public_key, seed);
}

void mldsa44_tiny_sign(uint8_t signature[MLDSA44_SIGNATURE_BYTES],
                       const uint8_t seed[MLDSA44_PRIVATE_SEED_BYTES],
                       const uint8_t random[MLDSA44_RANDOMIZER_BYTES],
                       const uint8_t *message, size_t length) {
  tiny_sign(signature, seed, random, message, length, kKplusMessage);
}

void mldsa44_tiny_sign_mu(uint8_t signature[MLDSA44_SIGNATURE_BYTES],
                          const uint8_t seed[MLDSA44_PRIVATE_SEED_BYTES],
                          const uint8_t random[MLDSA44_RANDOMIZER_BYTES],
                          const uint8_t mu[K_MU_BYTES]) {
  tiny_sign(signature, seed, random, mu, KPLUS_MLDSA_MU_BYTES, kKplusMu);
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
  return tiny_verify(public_key, signature, message, length, kKplusMessage);
}

int mldsa44_tiny_verify_mu(const uint8_t public_key[MLDSA44_PUBLIC_KEY_BYTES],
                           const uint8_t signature[MLDSA44_SIGNATURE_BYTES],
                           const uint8_t mu[K_MU_BYTES]) {
  return tiny_verify(public_key, signature, mu, KPLUS_MLDSA_MU_BYTES, kKplusMu);
}
