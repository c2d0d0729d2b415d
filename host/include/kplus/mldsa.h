// ML-DSA (FIPS 204), with SHAKE on KMAC and the arithmetic on OTBN or Ibex.
// These rules hold for every call below.
//
// KMAC must be idle, with its entropy set up, unless the call continues a
// stream. Its configuration is left as it was found. Keys, messages and
// signatures need no alignment, but are faster on a word boundary. Outputs must
// not overlap inputs or the workspace. Nothing is reentrant, and nothing is
// masked.
//
// A NULL pointer gives kKplusBadArgument, unless its length is 0 or the
// contract allows it. So does a workspace that is too small. A call that
// refuses its arguments has not used OTBN. If `mldsa` or its level is NULL, the
// size of an output is unknown, and none is written.
//
// On every way out the workspace, the stack and DMEM hold none of the call's
// secrets, and nothing that derives from its message, unless OTBN is in no
// state to wipe DMEM.
//
// The OTBN backend needs an open handle with no run under way. The handle stays
// open, but a call that uses OTBN ends any sum or challenge that it kept.
//
// A device failure, in the contracts, is kKplusKmacError. On the OTBN backend
// it may also be a start failure or a finish failure, as kplus/otbn.h defines
// them.

#ifndef KPLUS_MLDSA_H_
#define KPLUS_MLDSA_H_

#include "kplus/kmac_state.h"
#include "kplus/otbn.h"

#ifdef __cplusplus
extern "C" {
#endif

#define KPLUS_MLDSA_SEED_BYTES 32
#define KPLUS_MLDSA_RANDOM_BYTES 32
#define KPLUS_MLDSA_MU_BYTES 64
#define KPLUS_MLDSA_MAX_CONTEXT_BYTES 255

// WORKSPACE is the least that works. FAST_WORKSPACE also keeps the matrix, and
// what else an attempt at signing would compute twice. To sign from a seed, add
// PRIVATE_KEY_BYTES to either. SELF_TEST is the workspace of the self-test.
//
// PREPARED_PRIVATE and PREPARED_PUBLIC are the memory of a prepared key. It has
// the matrix, so with one PREPARED_WORKSPACE is as fast as any.
//
// All of these are whole numbers of words.
#define KPLUS_MLDSA44_PUBLIC_KEY_BYTES 1312
#define KPLUS_MLDSA44_PRIVATE_KEY_BYTES 2560
#define KPLUS_MLDSA44_SIGNATURE_BYTES 2420
#define KPLUS_MLDSA44_WORKSPACE_BYTES (9 * 1024)
#define KPLUS_MLDSA44_FAST_WORKSPACE_BYTES (32 * 1024)
#define KPLUS_MLDSA44_SELF_TEST_BYTES (14 * 1024)
#define KPLUS_MLDSA44_PREPARED_PRIVATE_BYTES 18948
#define KPLUS_MLDSA44_PREPARED_PUBLIC_BYTES 17764
#define KPLUS_MLDSA44_PREPARED_WORKSPACE_BYTES (16 * 1024)

#define KPLUS_MLDSA65_PUBLIC_KEY_BYTES 1952
#define KPLUS_MLDSA65_PRIVATE_KEY_BYTES 4032
#define KPLUS_MLDSA65_SIGNATURE_BYTES 3309
#define KPLUS_MLDSA65_WORKSPACE_BYTES (12 * 1024)
#define KPLUS_MLDSA65_FAST_WORKSPACE_BYTES (54 * 1024)
#define KPLUS_MLDSA65_SELF_TEST_BYTES (20 * 1024)
#define KPLUS_MLDSA65_PREPARED_PRIVATE_BYTES 34756
#define KPLUS_MLDSA65_PREPARED_PUBLIC_BYTES 32740
#define KPLUS_MLDSA65_PREPARED_WORKSPACE_BYTES (24 * 1024)

#define KPLUS_MLDSA87_PUBLIC_KEY_BYTES 2592
#define KPLUS_MLDSA87_PRIVATE_KEY_BYTES 4896
#define KPLUS_MLDSA87_SIGNATURE_BYTES 4627
#define KPLUS_MLDSA87_WORKSPACE_BYTES (16 * 1024)
#define KPLUS_MLDSA87_FAST_WORKSPACE_BYTES (84 * 1024)
#define KPLUS_MLDSA87_SELF_TEST_BYTES (26 * 1024)
#define KPLUS_MLDSA87_PREPARED_PRIVATE_BYTES 62244
#define KPLUS_MLDSA87_PREPARED_PUBLIC_BYTES 60004
#define KPLUS_MLDSA87_PREPARED_WORKSPACE_BYTES (28 * 1024)

// Only the levels and backends that a program names are linked.
typedef struct kplus_mldsa_level kplus_mldsa_level_t;
typedef struct kplus_mldsa_backend kplus_mldsa_backend_t;
extern const kplus_mldsa_level_t kplus_mldsa44, kplus_mldsa65, kplus_mldsa87;
extern const kplus_mldsa_backend_t kplus_mldsa_on_otbn, kplus_mldsa_on_ibex;

typedef struct kplus_mldsa {
  const kplus_mldsa_level_t *level;
  const kplus_mldsa_backend_t *backend;
  kplus_otbn_t *otbn;  // Open. The Ibex backend ignores it, and OTBN.
  uint32_t *workspace;
  size_t workspace_bytes;
} kplus_mldsa_t;

// What a message's bytes are. The digests select HashML-DSA.
typedef enum kplus_mldsa_form {
  kKplusMessage = 0,
  kKplusSha256 = 1,
  kKplusSha384,
  kKplusSha512,
  kKplusSha224,
  kKplusSha512_224,
  kKplusSha512_256,
  kKplusSha3_224,
  kKplusSha3_256,
  kKplusSha3_384,
  kKplusSha3_512,
  kKplusShake128,    // 32 bytes.
  kKplusShake256,    // 64 bytes.
  kKplusMu = 0x100,  // The context went into mu, and must be empty here.
} kplus_mldsa_form_t;

typedef struct kplus_mldsa_message {
  const uint8_t *bytes;
  size_t length;
  const uint8_t *context;
  size_t context_length;
  kplus_mldsa_form_t form;
} kplus_mldsa_message_t;

/**
 * Derives a key pair from a seed (FIPS 204, Algorithm 6).
 *
 * Requires: the workspace has at least the level's `WORKSPACE_BYTES`.
 *
 * Ensures: on success each output that is not NULL holds its key. On failure it
 * is zero.
 *
 * The seed is itself a private key. It and `private_key` are secret. Timing
 * shows only rho, which is public, and which candidates the samplers reject.
 *
 * @param mldsa The level, the backend and the workspace.
 * @param seed Fresh random bytes, or a stored seed.
 * @param[out] public_key The level's `PUBLIC_KEY_BYTES`, or NULL.
 * @param[out] private_key The expanded key, of the level's `PRIVATE_KEY_BYTES`,
 * or NULL.
 * @return `kKplusOk`, `kKplusBadArgument` or a device failure.
 */
KPLUS_CHECKED kplus_status_t kplus_mldsa_keygen(
    const kplus_mldsa_t *mldsa, const uint8_t seed[KPLUS_MLDSA_SEED_BYTES],
    uint8_t *public_key, uint8_t *private_key);

/**
 * Checks that the parts of an expanded private key agree. This takes about as
 * long as key generation.
 *
 * Requires: the workspace has at least the level's `WORKSPACE_BYTES`.
 *
 * Ensures: on success the key's s1 and s2 are in range, and its t0 and tr
 * follow from them and rho. Nothing follows from its K, so damage there is not
 * seen.
 *
 * The key is secret. Timing shows only rho, and which check fails, if any does.
 *
 * @param mldsa The level, the backend and the workspace.
 * @param key The expanded key. A seed is refused.
 * @param key_length Its length in bytes.
 * @return `kKplusOk`, `kKplusBadKey` if the length is wrong or a check fails,
 * `kKplusBadArgument` or a device failure.
 */
KPLUS_CHECKED kplus_status_t kplus_mldsa_check_key(const kplus_mldsa_t *mldsa,
                                                   const uint8_t *key,
                                                   size_t key_length);

// Pass this, which is all zeros, as `random` for deterministic signing. An
// expanded key is then checked first, as by kplus_mldsa_check_key.
extern const uint8_t kplus_mldsa_deterministic[KPLUS_MLDSA_RANDOM_BYTES];

/**
 * Signs a message (FIPS 204, Algorithms 2, 4 and 7).
 *
 * Requires: the workspace has at least the level's `WORKSPACE_BYTES`, and its
 * `PRIVATE_KEY_BYTES` more if `key` is a seed. The message's lengths suit its
 * form.
 *
 * Ensures: on success `signature` holds the signature. On failure it is zero.
 * With `check_with`, success also means that this public key is the signer's,
 * and verifies the signature from the message.
 *
 * `key` and `random` are secret. Timing shows the number of attempts, the check
 * that rejected each, which candidates the samplers reject, and what the public
 * key and the signature hold. Until the call returns, `signature` holds
 * rejected candidates, which are secret too.
 *
 * @param mldsa The level, the backend and the workspace.
 * @param key A seed or an expanded private key, as its length says.
 * @param key_length Its length in bytes.
 * @param message The message, its context and its form.
 * @param random Fresh random bytes, or `kplus_mldsa_deterministic`.
 * @param check_with The public key to check the signature with, or NULL.
 * @param[out] signature The level's `SIGNATURE_BYTES`.
 * @return `kKplusOk`; `kKplusBadKey` for a key of another length, a zeroed one,
 * one with s1 or s2 out of range, or one that deterministic signing finds
 * damaged; `kKplusCheckFailed` if the check with `check_with` fails;
 * `kKplusTooManyAttempts`, `kKplusBadArgument` or a device failure.
 */
KPLUS_CHECKED kplus_status_t
kplus_mldsa_sign(const kplus_mldsa_t *mldsa, const uint8_t *key,
                 size_t key_length, const kplus_mldsa_message_t *message,
                 const uint8_t random[KPLUS_MLDSA_RANDOM_BYTES],
                 const uint8_t *check_with, uint8_t *signature);

/**
 * Verifies a signature (FIPS 204, Algorithms 3, 5 and 8).
 *
 * Requires: the workspace has at least the level's `WORKSPACE_BYTES`. The
 * message's lengths suit its form. The key and the signature may hold any
 * bytes.
 *
 * Ensures: the status is `kKplusOk` only if the signature is valid. After any
 * failure but `kKplusInvalidSignature`, nothing is known of it.
 *
 * No input is treated as secret: timing and addresses may depend on all of
 * them.
 *
 * @param mldsa The level, the backend and the workspace.
 * @param public_key The public key.
 * @param key_length Its length in bytes.
 * @param message The message, its context and its form.
 * @param signature The signature.
 * @param signature_length Its length in bytes.
 * @return `kKplusOk`; `kKplusInvalidSignature`, also for a signature of another
 * length; `kKplusBadKey` for a key of another length; `kKplusBadArgument` or a
 * device failure.
 */
KPLUS_CHECKED kplus_status_t
kplus_mldsa_verify(const kplus_mldsa_t *mldsa, const uint8_t *public_key,
                   size_t key_length, const kplus_mldsa_message_t *message,
                   const uint8_t *signature, size_t signature_length);

// The caller's memory for a prepared key: a key with its matrix, which each
// call would otherwise sample again. The contents are the library's, and hold
// no pointer. They suit either backend, but only this version of kplus, so
// store the key and not them. The memory must not overlap the key or a
// workspace.
typedef struct kplus_mldsa_prepared {
  uint32_t *memory;
  size_t bytes;
} kplus_mldsa_prepared_t;

/**
 * Checks a private key, and prepares it for kplus_mldsa_sign_prepared. This
 * takes about as long as key generation.
 *
 * Requires: the workspace has at least the level's `WORKSPACE_BYTES`, and
 * `prepared` its `PREPARED_PRIVATE_BYTES`.
 *
 * Ensures: on success `prepared` has all that signing needs, and an expanded
 * key has passed kplus_mldsa_check_key. On failure its memory is zero.
 *
 * The key is secret, and so is the memory until kplus_mldsa_wipe_prepared.
 * Timing is as for kplus_mldsa_keygen or kplus_mldsa_check_key.
 *
 * @param mldsa The level, the backend and the workspace.
 * @param key A seed or an expanded private key, as its length says.
 * @param key_length Its length in bytes.
 * @param[out] prepared The memory to fill.
 * @return `kKplusOk`, `kKplusBadKey` if the length is wrong or a check fails,
 * `kKplusBadArgument` or a device failure.
 */
KPLUS_CHECKED kplus_status_t kplus_mldsa_prepare_private(
    const kplus_mldsa_t *mldsa, const uint8_t *key, size_t key_length,
    const kplus_mldsa_prepared_t *prepared);

/**
 * Prepares a public key for kplus_mldsa_verify_prepared. It does not use OTBN.
 *
 * Requires: the workspace has at least the level's `WORKSPACE_BYTES`, and
 * `prepared` its `PREPARED_PUBLIC_BYTES`. The key may hold any bytes.
 *
 * Ensures: on success `prepared` has all that verification needs. On failure
 * its memory is zero.
 *
 * Nothing is secret, but whoever can change the memory chooses the key.
 *
 * @param mldsa The level, the backend and the workspace.
 * @param public_key The public key.
 * @param key_length Its length in bytes.
 * @param[out] prepared The memory to fill.
 * @return `kKplusOk`, `kKplusBadKey` for a key of another length,
 * `kKplusBadArgument` or `kKplusKmacError`.
 */
KPLUS_CHECKED kplus_status_t kplus_mldsa_prepare_public(
    const kplus_mldsa_t *mldsa, const uint8_t *public_key, size_t key_length,
    const kplus_mldsa_prepared_t *prepared);

/**
 * Signs a message with a prepared private key.
 *
 * Requires: as for kplus_mldsa_sign with an expanded key.
 *
 * Ensures: as kplus_mldsa_sign does, with the same signature. `prepared` is
 * only read. Deterministic signing checks the key again, matrix and all, in
 * case its memory has been damaged.
 *
 * Secrets and timing are as for kplus_mldsa_sign.
 *
 * @param mldsa The level, the backend and the workspace.
 * @param prepared From kplus_mldsa_prepare_private.
 * @param message The message, its context and its form.
 * @param random Fresh random bytes, or `kplus_mldsa_deterministic`.
 * @param check_with The public key to check the signature with, or NULL.
 * @param[out] signature The level's `SIGNATURE_BYTES`.
 * @return as kplus_mldsa_sign, with `kKplusBadKey` also if `prepared` does not
 * hold a private key of this level.
 */
KPLUS_CHECKED kplus_status_t kplus_mldsa_sign_prepared(
    const kplus_mldsa_t *mldsa, const kplus_mldsa_prepared_t *prepared,
    const kplus_mldsa_message_t *message,
    const uint8_t random[KPLUS_MLDSA_RANDOM_BYTES], const uint8_t *check_with,
    uint8_t *signature);

/**
 * Verifies a signature with a prepared public key.
 *
 * Requires: as for kplus_mldsa_verify.
 *
 * Ensures: as kplus_mldsa_verify does. `prepared` is only read.
 *
 * @param mldsa The level, the backend and the workspace.
 * @param prepared From kplus_mldsa_prepare_public.
 * @param message The message, its context and its form.
 * @param signature The signature.
 * @param signature_length Its length in bytes.
 * @return as kplus_mldsa_verify, with `kKplusBadKey` if `prepared` does not
 * hold a public key of this level.
 */
KPLUS_CHECKED kplus_status_t kplus_mldsa_verify_prepared(
    const kplus_mldsa_t *mldsa, const kplus_mldsa_prepared_t *prepared,
    const kplus_mldsa_message_t *message, const uint8_t *signature,
    size_t signature_length);

/**
 * Wipes a prepared key, in a way that no compiler leaves out.
 *
 * Requires: `prepared` is NULL, or has `bytes` of memory, which may hold
 * anything.
 *
 * Ensures: all of the memory is zero, and no call takes it for a key.
 *
 * @param[out] prepared The memory to wipe.
 */
void kplus_mldsa_wipe_prepared(const kplus_mldsa_prepared_t *prepared);

/**
 * Generates a key, signs and verifies, and compares with known answers.
 *
 * Requires: the workspace has at least the level's `SELF_TEST_BYTES`.
 *
 * Ensures: on success the public key and the signature were the known ones, and
 * verification accepted the signature, and rejected it for another message. The
 * test's public key and signature may stay in the workspace.
 *
 * Nothing in the test is secret.
 *
 * @param mldsa The level, the backend and the workspace.
 * @return `kKplusOk`, `kKplusCheckFailed` for a wrong answer,
 * `kKplusTooManyAttempts`, `kKplusBadArgument` or a device failure.
 */
KPLUS_CHECKED kplus_status_t kplus_mldsa_self_test(const kplus_mldsa_t *mldsa);

// A message in pieces becomes mu, to sign or verify as kKplusMu. A stream is
// live, and holds KMAC, from a start that succeeds to the finish, or to an
// update that fails. Timing depends on the lengths and the alignment of its
// inputs, but not on their bytes. The members are the library's.
typedef struct kplus_mldsa_stream {
  uint32_t live;
  kplus_kmac_t kmac;
} kplus_mldsa_stream_t;

/**
 * Starts to compute mu for a message that arrives in pieces.
 *
 * Requires: `stream` is not live. It need not be initialised.
 *
 * Ensures: on success the stream is live. On failure it is as it was, so one
 * that was live goes on.
 *
 * Of a private key only tr is read, which is public. The key is not checked.
 *
 * @param[out] stream The stream.
 * @param level The level of the key.
 * @param key The public key or the expanded private key, as its length says.
 * @param key_length Its length in bytes.
 * @param context The context string.
 * @param context_length At most `KPLUS_MLDSA_MAX_CONTEXT_BYTES`.
 * @return `kKplusOk`, `kKplusBadKey` for a key of another length,
 * `kKplusBadSequence` if the stream is live, `kKplusBadArgument` or
 * `kKplusKmacError`.
 */
KPLUS_CHECKED kplus_status_t kplus_mldsa_stream_start(
    kplus_mldsa_stream_t *stream, const kplus_mldsa_level_t *level,
    const uint8_t *key, size_t key_length, const uint8_t *context,
    size_t context_length);

/**
 * Adds the next piece of the message.
 *
 * Requires: `stream` is live.
 *
 * Ensures: on success the piece has gone to KMAC, and its memory is free again.
 * If `bytes` is refused, the stream ends and frees KMAC, since the message
 * would lack a piece. An error of KMAC's shows only at the finish.
 *
 * @param stream The stream.
 * @param bytes The piece.
 * @param length Its length in bytes, which may be 0.
 * @return `kKplusOk`, `kKplusBadSequence` if the stream is not live, or
 * `kKplusBadArgument`.
 */
KPLUS_CHECKED kplus_status_t kplus_mldsa_stream_update(
    kplus_mldsa_stream_t *stream, const uint8_t *bytes, size_t length);

/**
 * Ends a stream, and gives its mu.
 *
 * Requires: `stream` is live.
 *
 * Ensures: on success `mu` is that of the key, the context and all the pieces.
 * On failure it is zero. A live stream ends and frees KMAC either way, even if
 * `mu` is NULL.
 *
 * @param stream The stream.
 * @param[out] mu The message representative of FIPS 204, Algorithm 7.
 * @return `kKplusOk`, `kKplusBadSequence` if the stream is not live,
 * `kKplusBadArgument` or `kKplusKmacError`.
 */
KPLUS_CHECKED kplus_status_t kplus_mldsa_stream_finish(
    kplus_mldsa_stream_t *stream, uint8_t mu[KPLUS_MLDSA_MU_BYTES]);

#ifdef __cplusplus
}
#endif

#endif  // KPLUS_MLDSA_H_
