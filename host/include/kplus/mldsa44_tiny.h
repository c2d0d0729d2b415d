// ML-DSA-44 on OTBN behind the seven calls that OpenTitan's firmware makes to
// embedpqc. kplus/mldsa_tiny.h has the rules that hold for every call.

#ifndef KPLUS_MLDSA44_TINY_H_
#define KPLUS_MLDSA44_TINY_H_

#include "kplus/mldsa_tiny.h"

#ifdef __cplusplus
extern "C" {
#endif

#define MLDSA44_PRIVATE_SEED_BYTES 32
#define MLDSA44_RANDOMIZER_BYTES 32
#define MLDSA44_PUBLIC_KEY_BYTES 1312
#define MLDSA44_SIGNATURE_BYTES 2420

/**
 * Derives the public key of a seed (FIPS 204, Algorithm 6).
 *
 * Requires: `seed` came from a source of randomness.
 *
 * Ensures: on return `public_key` is the seed's. After a fault it is zero, and
 * the call traps.
 *
 * @param[out] public_key The public key.
 * @param seed The private key, which is secret.
 */
void mldsa44_tiny_pub_from_seed(uint8_t public_key[MLDSA44_PUBLIC_KEY_BYTES],
                                const uint8_t seed[MLDSA44_PRIVATE_SEED_BYTES]);

/**
 * Signs a message, hedged (FIPS 204, Algorithm 2).
 *
 * Requires: `random` has not been used before, and `message` has `length`
 * bytes.
 *
 * Ensures: on return `signature` signs the message. After a fault it is zero,
 * and the call traps.
 *
 * @param[out] signature The signature.
 * @param seed The private key, which is secret.
 * @param random Fresh random bytes, which are secret.
 * @param message The message.
 * @param length Its length in bytes.
 */
void mldsa44_tiny_sign(uint8_t signature[MLDSA44_SIGNATURE_BYTES],
                       const uint8_t seed[MLDSA44_PRIVATE_SEED_BYTES],
                       const uint8_t random[MLDSA44_RANDOMIZER_BYTES],
                       const uint8_t *message, size_t length);

/**
 * Signs a message that is given as its mu, hedged.
 *
 * Requires: `random` has not been used before, and `mu` was computed from the
 * message and the signer's public key.
 *
 * Ensures: on return `signature` signs the message. After a fault it is zero,
 * and the call traps.
 *
 * @param[out] signature The signature.
 * @param seed The private key, which is secret.
 * @param random Fresh random bytes, which are secret.
 * @param mu The message representative of FIPS 204, Algorithm 7.
 */
void mldsa44_tiny_sign_mu(uint8_t signature[MLDSA44_SIGNATURE_BYTES],
                          const uint8_t seed[MLDSA44_PRIVATE_SEED_BYTES],
                          const uint8_t random[MLDSA44_RANDOMIZER_BYTES],
                          const uint8_t mu[K_MU_BYTES]);

/**
 * Signs a message, with zeros in place of randomness.
 *
 * Requires: `message` has `length` bytes.
 *
 * Ensures: on return `signature` signs the message, and is the same for the
 * same inputs. After a fault it is zero, and the call traps.
 *
 * @param[out] signature The signature.
 * @param seed The private key, which is secret.
 * @param message The message.
 * @param length Its length in bytes.
 */
void mldsa44_tiny_sign_deterministic(
    uint8_t signature[MLDSA44_SIGNATURE_BYTES],
    const uint8_t seed[MLDSA44_PRIVATE_SEED_BYTES], const uint8_t *message,
    size_t length);

/**
 * Signs a message that is given as its mu, with zeros in place of randomness.
 *
 * Requires: `mu` was computed from the message and the signer's public key.
 *
 * Ensures: on return `signature` signs the message, and is the same for the
 * same inputs. After a fault it is zero, and the call traps.
 *
 * @param[out] signature The signature.
 * @param seed The private key, which is secret.
 * @param mu The message representative of FIPS 204, Algorithm 7.
 */
void mldsa44_tiny_sign_mu_deterministic(
    uint8_t signature[MLDSA44_SIGNATURE_BYTES],
    const uint8_t seed[MLDSA44_PRIVATE_SEED_BYTES],
    const uint8_t mu[K_MU_BYTES]);

/**
 * Verifies the signature of a message (FIPS 204, Algorithm 3).
 *
 * Requires: `message` has `length` bytes. The key and the signature may hold
 * any bytes.
 *
 * Ensures: the result is not 0 only if the signature is valid, and the boot app
 * is back. The call traps only if the probe for that app fails.
 *
 * @param public_key The public key.
 * @param signature The signature.
 * @param message The message.
 * @param length Its length in bytes.
 * @return a constant with several bits set if the signature is valid, and
 * exactly 0 on rejection or a fault.
 */
int mldsa44_tiny_verify(const uint8_t public_key[MLDSA44_PUBLIC_KEY_BYTES],
                        const uint8_t signature[MLDSA44_SIGNATURE_BYTES],
                        const uint8_t *message, size_t length);

/**
 * Verifies the signature of a message that is given as its mu.
 *
 * Requires: `mu` was computed from the message and `public_key`. The key and
 * the signature may hold any bytes.
 *
 * Ensures: the result is not 0 only if the signature is valid, and the boot app
 * is back. The call traps only if the probe for that app fails.
 *
 * @param public_key The public key.
 * @param signature The signature.
 * @param mu The message representative of FIPS 204, Algorithm 7.
 * @return a constant with several bits set if the signature is valid, and
 * exactly 0 on rejection or a fault.
 */
int mldsa44_tiny_verify_mu(const uint8_t public_key[MLDSA44_PUBLIC_KEY_BYTES],
                           const uint8_t signature[MLDSA44_SIGNATURE_BYTES],
                           const uint8_t mu[K_MU_BYTES]);

#ifdef __cplusplus
}
#endif

#endif  // KPLUS_MLDSA44_TINY_H_
