// ML-KEM (FIPS 203), with hashing on KMAC and the arithmetic on OTBN or Ibex.
// These rules hold for every call below.
//
// The public key is the standard's encapsulation key. A private key is either
// the seed d || z, or the standard's decapsulation key, which is called
// expanded here.
//
// KMAC must be idle, with its entropy set up. Its configuration is left as it
// was found. Keys, ciphertexts and secrets need no alignment, but are faster on
// a word boundary. Outputs must not overlap inputs or the workspace. Nothing is
// reentrant, and nothing is masked.
//
// The workspace has at least the level's WORKSPACE_BYTES. A smaller one gives
// kKplusBadArgument. So does a NULL pointer, unless its length is 0 or the
// contract allows it. A call that refuses its arguments, or the length of a
// key, has not used OTBN. If `mlkem` or its level is NULL, the size of a key or
// a ciphertext is unknown, and none is written.
//
// On every way out the workspace, the stack and DMEM hold none of the call's
// secrets, unless OTBN is in no state to wipe DMEM.
//
// The OTBN backend needs an open handle with no run under way. The handle stays
// open, but a call that uses OTBN ends any sum or challenge that it kept.
//
// A device failure, in the contracts, is kKplusKmacError. On the OTBN backend
// it may also be a start failure or a finish failure, as kplus/otbn.h defines
// them.

#ifndef KPLUS_MLKEM_H_
#define KPLUS_MLKEM_H_

#include "kplus/otbn.h"

#ifdef __cplusplus
extern "C" {
#endif

#define KPLUS_MLKEM_SEED_BYTES 64
#define KPLUS_MLKEM_RANDOM_BYTES 32
#define KPLUS_MLKEM_SECRET_BYTES 32

// PRIVATE_KEY is the expanded key. WORKSPACE serves every call, on either
// backend and with either form of key. All are whole numbers of words.
#define KPLUS_MLKEM512_PUBLIC_KEY_BYTES 800
#define KPLUS_MLKEM512_PRIVATE_KEY_BYTES 1632
#define KPLUS_MLKEM512_CIPHERTEXT_BYTES 768
#define KPLUS_MLKEM512_WORKSPACE_BYTES 7552

#define KPLUS_MLKEM768_PUBLIC_KEY_BYTES 1184
#define KPLUS_MLKEM768_PRIVATE_KEY_BYTES 2400
#define KPLUS_MLKEM768_CIPHERTEXT_BYTES 1088
#define KPLUS_MLKEM768_WORKSPACE_BYTES 10688

#define KPLUS_MLKEM1024_PUBLIC_KEY_BYTES 1568
#define KPLUS_MLKEM1024_PRIVATE_KEY_BYTES 3168
#define KPLUS_MLKEM1024_CIPHERTEXT_BYTES 1568
#define KPLUS_MLKEM1024_WORKSPACE_BYTES 14112

// Only the levels and backends that a program names are linked.
typedef struct kplus_mlkem_level kplus_mlkem_level_t;
typedef struct kplus_mlkem_backend kplus_mlkem_backend_t;
extern const kplus_mlkem_level_t kplus_mlkem512, kplus_mlkem768,
    kplus_mlkem1024;
extern const kplus_mlkem_backend_t kplus_mlkem_on_otbn, kplus_mlkem_on_ibex;

typedef struct kplus_mlkem {
  const kplus_mlkem_level_t *level;
  const kplus_mlkem_backend_t *backend;
  kplus_otbn_t *otbn;  // Open. The Ibex backend ignores it, and OTBN.
  uint32_t *workspace;
  size_t workspace_bytes;
} kplus_mlkem_t;

/**
 * Derives a key pair from a seed (FIPS 203, Algorithm 16).
 *
 * Requires: nothing beyond the rules above.
 *
 * Ensures: on success each output that is not NULL holds its key. On failure it
 * is zero.
 *
 * The seed is itself a private key. It and `private_key` are secret. Timing
 * shows only rho, which is part of the public key.
 *
 * @param mlkem The level, the backend and the workspace.
 * @param seed d and then z: fresh random bytes, or a stored seed.
 * @param[out] public_key The level's `PUBLIC_KEY_BYTES`, or NULL.
 * @param[out] private_key The expanded key, of the level's `PRIVATE_KEY_BYTES`,
 * or NULL.
 * @return `kKplusOk`, `kKplusBadArgument` or a device failure.
 */
KPLUS_CHECKED kplus_status_t kplus_mlkem_keygen(
    const kplus_mlkem_t *mlkem, const uint8_t seed[KPLUS_MLKEM_SEED_BYTES],
    uint8_t *public_key, uint8_t *private_key);

/**
 * Makes a shared secret and its ciphertext (FIPS 203, Algorithm 17), with the
 * checks of section 7.2.
 *
 * Requires: `random` is fresh from an approved generator, and is used once. The
 * key may hold any bytes.
 *
 * Ensures: on success the holder of the private key gets `secret` from
 * `ciphertext`. On failure both are zero.
 *
 * `random` and `secret` are secret. Timing shows only the public key.
 *
 * @param mlkem The level, the backend and the workspace.
 * @param public_key The public key.
 * @param key_length Its length in bytes.
 * @param random The standard's m. Whoever knows it knows the secret.
 * @param[out] ciphertext The level's `CIPHERTEXT_BYTES`.
 * @param[out] secret The shared secret.
 * @return `kKplusOk`; `kKplusBadKey` for a key of another length, or one with a
 * coefficient of q or more; `kKplusBadArgument` or a device failure.
 */
KPLUS_CHECKED kplus_status_t kplus_mlkem_encaps(
    const kplus_mlkem_t *mlkem, const uint8_t *public_key, size_t key_length,
    const uint8_t random[KPLUS_MLKEM_RANDOM_BYTES], uint8_t *ciphertext,
    uint8_t secret[KPLUS_MLKEM_SECRET_BYTES]);

/**
 * Recovers the shared secret from a ciphertext (FIPS 203, Algorithm 18), with
 * the checks of section 7.3.
 *
 * Requires: nothing beyond the rules above. The ciphertext may hold any bytes.
 *
 * Ensures: on success `secret` is the sender's, if the ciphertext was made for
 * this key. If it was not, the status is still `kKplusOk`, and `secret` is one
 * that only this key gives: the standard's implicit rejection. On failure it is
 * zero.
 *
 * `private_key` and `secret` are secret, and so is whether the ciphertext was
 * rejected. Timing shows only the public key, and whether the key is refused.
 *
 * @param mlkem The level, the backend and the workspace.
 * @param private_key A seed or an expanded key, as its length says. A seed adds
 * most of the time of key generation.
 * @param key_length Its length in bytes.
 * @param ciphertext The ciphertext.
 * @param ciphertext_length Its length in bytes.
 * @param[out] secret The shared secret.
 * @return `kKplusOk`; `kKplusBadKey` for a key of another length, or an
 * expanded one whose hash is not that of its public key; `kKplusBadArgument`,
 * also for a ciphertext of another length; or a device failure.
 */
KPLUS_CHECKED kplus_status_t kplus_mlkem_decaps(
    const kplus_mlkem_t *mlkem, const uint8_t *private_key, size_t key_length,
    const uint8_t *ciphertext, size_t ciphertext_length,
    uint8_t secret[KPLUS_MLKEM_SECRET_BYTES]);

/**
 * Checks that two keys are a pair (FIPS 203, section 7.1). It encapsulates to
 * the one, and decapsulates with the other.
 *
 * Requires: `random` is fresh. The keys may hold any bytes.
 *
 * Ensures: on success the public key is the one that the private key holds or
 * gives, each has passed its own check, and they agreed on a secret. Nothing
 * follows from z, so damage there is not seen.
 *
 * `private_key` and `random` are secret. Timing shows only the public keys, and
 * which check fails, if any does.
 *
 * @param mlkem The level, the backend and the workspace.
 * @param public_key The public key.
 * @param public_length Its length in bytes.
 * @param private_key A seed or an expanded key, as its length says.
 * @param private_length Its length in bytes.
 * @param random The m of the trial.
 * @return `kKplusOk`; `kKplusBadKey` for a key of another length, or an
 * expanded one that fails the modulus check or the hash check;
 * `kKplusCheckFailed` if the keys are not a pair; `kKplusBadArgument` or a
 * device failure.
 */
KPLUS_CHECKED kplus_status_t kplus_mlkem_check_pair(
    const kplus_mlkem_t *mlkem, const uint8_t *public_key, size_t public_length,
    const uint8_t *private_key, size_t private_length,
    const uint8_t random[KPLUS_MLKEM_RANDOM_BYTES]);

/**
 * Generates a key, encapsulates and decapsulates, and compares with known
 * answers.
 *
 * Requires: nothing beyond the rules above.
 *
 * Ensures: on success the expanded key, the ciphertext and the secret were the
 * known ones, decapsulation gave that secret, and it gave the known rejection
 * for a changed ciphertext.
 *
 * Nothing in the test is secret.
 *
 * @param mlkem The level, the backend and the workspace.
 * @return `kKplusOk`, `kKplusCheckFailed` for a wrong answer,
 * `kKplusBadArgument` or a device failure.
 */
KPLUS_CHECKED kplus_status_t kplus_mlkem_self_test(const kplus_mlkem_t *mlkem);

#ifdef __cplusplus
}
#endif

#endif  // KPLUS_MLKEM_H_
