// ML-DSA (FIPS 204), with SHAKE on KMAC and the arithmetic on OTBN or Ibex.
//
// KMAC must be idle, with its entropy set up. Its configuration is left as it
// was found. Keys, messages and signatures need no alignment, but are faster on
// a word boundary. Outputs must not overlap inputs or the workspace.
//
// After a failure every output is zero. On every way out the workspace, the
// stack and DMEM hold none of the call's secrets, and nothing that derives from
// its message. A call that refuses its arguments has not used OTBN. While it
// signs, a call keeps rejected candidates in the signature's buffer. Nothing is
// masked.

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

// WORKSPACE is the least that works. FAST_WORKSPACE also keeps the matrix and
// the secret vectors from one attempt to the next. To sign from a seed, add
// PRIVATE_KEY_BYTES to either. SELF_TEST is the workspace of the self-test.
// Every workspace size is a whole number of words.
#define KPLUS_MLDSA44_PUBLIC_KEY_BYTES 1312
#define KPLUS_MLDSA44_PRIVATE_KEY_BYTES 2560
#define KPLUS_MLDSA44_SIGNATURE_BYTES 2420
#define KPLUS_MLDSA44_WORKSPACE_BYTES (9 * 1024)
#define KPLUS_MLDSA44_FAST_WORKSPACE_BYTES (29 * 1024)
#define KPLUS_MLDSA44_SELF_TEST_BYTES (14 * 1024)

#define KPLUS_MLDSA65_PUBLIC_KEY_BYTES 1952
#define KPLUS_MLDSA65_PRIVATE_KEY_BYTES 4032
#define KPLUS_MLDSA65_SIGNATURE_BYTES 3309
#define KPLUS_MLDSA65_WORKSPACE_BYTES (12 * 1024)
#define KPLUS_MLDSA65_FAST_WORKSPACE_BYTES (53 * 1024)
#define KPLUS_MLDSA65_SELF_TEST_BYTES (20 * 1024)

#define KPLUS_MLDSA87_PUBLIC_KEY_BYTES 2592
#define KPLUS_MLDSA87_PRIVATE_KEY_BYTES 4896
#define KPLUS_MLDSA87_SIGNATURE_BYTES 4627
#define KPLUS_MLDSA87_WORKSPACE_BYTES (16 * 1024)
#define KPLUS_MLDSA87_FAST_WORKSPACE_BYTES (80 * 1024)
#define KPLUS_MLDSA87_SELF_TEST_BYTES (26 * 1024)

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

// Algorithm 6. The seed is itself a private key; either output may be NULL.
KPLUS_CHECKED kplus_status_t kplus_mldsa_keygen(
    const kplus_mldsa_t *mldsa, const uint8_t seed[KPLUS_MLDSA_SEED_BYTES],
    uint8_t *public_key, uint8_t *private_key);

// Returns kKplusBadKey unless `key` is an expanded private key whose s1 and s2
// are in range, and whose t0 and tr follow from them and rho. It takes about as
// long as key generation, and the least workspace will do.
KPLUS_CHECKED kplus_status_t kplus_mldsa_check_key(const kplus_mldsa_t *mldsa,
                                                   const uint8_t *key,
                                                   size_t key_length);

// Pass this, which is all zeros, as `random` for deterministic signing. An
// expanded key is then checked first, as by kplus_mldsa_check_key.
extern const uint8_t kplus_mldsa_deterministic[KPLUS_MLDSA_RANDOM_BYTES];

// Algorithms 2, 4 and 7. `key` is a seed or an expanded private key, as its
// length says. `random` must be fresh. If `check_with` is not NULL, it is the
// public key: a signature is then released only if that key is the signer's,
// and verifies it from the message.
KPLUS_CHECKED kplus_status_t
kplus_mldsa_sign(const kplus_mldsa_t *mldsa, const uint8_t *key,
                 size_t key_length, const kplus_mldsa_message_t *message,
                 const uint8_t random[KPLUS_MLDSA_RANDOM_BYTES],
                 const uint8_t *check_with, uint8_t *signature);

// Algorithms 3, 5 and 8. Only kKplusOk means that the signature is valid.
KPLUS_CHECKED kplus_status_t
kplus_mldsa_verify(const kplus_mldsa_t *mldsa, const uint8_t *public_key,
                   size_t key_length, const kplus_mldsa_message_t *message,
                   const uint8_t *signature, size_t signature_length);

// Generates a key, signs and verifies, and compares with known answers.
KPLUS_CHECKED kplus_status_t kplus_mldsa_self_test(const kplus_mldsa_t *mldsa);

// A message in pieces becomes mu, to sign or verify as kKplusMu. KMAC is taken
// from a start that succeeds to the finish, or to an update that fails. A start
// that fails leaves the stream as it was, and a call out of that order returns
// kKplusBadSequence. The members are the library's.
typedef struct kplus_mldsa_stream {
  uint32_t live;
  kplus_kmac_t kmac;
} kplus_mldsa_stream_t;

// `key` is the public key or the expanded private key, as its length says.
KPLUS_CHECKED kplus_status_t kplus_mldsa_stream_start(
    kplus_mldsa_stream_t *stream, const kplus_mldsa_level_t *level,
    const uint8_t *key, size_t key_length, const uint8_t *context,
    size_t context_length);
KPLUS_CHECKED kplus_status_t kplus_mldsa_stream_update(
    kplus_mldsa_stream_t *stream, const uint8_t *bytes, size_t length);
KPLUS_CHECKED kplus_status_t kplus_mldsa_stream_finish(
    kplus_mldsa_stream_t *stream, uint8_t mu[KPLUS_MLDSA_MU_BYTES]);

#ifdef __cplusplus
}
#endif

#endif  // KPLUS_MLDSA_H_
