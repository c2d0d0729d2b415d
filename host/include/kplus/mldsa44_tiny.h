// ML-DSA-44 on OTBN behind the seven calls that OpenTitan's firmware makes to
// embedpqc. All their memory is on the stack, and the context is empty.
//
// Each call saves the boot app from OTBN and puts it back. A call that returns
// nothing cannot report a fault, so it wipes its secrets and its output, and
// traps. Verification returns exactly 0 on rejection or fault, and a multi-bit
// constant otherwise.

#ifndef KPLUS_MLDSA44_TINY_H_
#define KPLUS_MLDSA44_TINY_H_

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

// The boot app's extents, as kplus_otbn_app_t. By default they are those of the
// taped-out ROM's app. Every call then probes for that app, and traps before it
// writes anything if OTBN holds another. For another app, compile the library
// with its extents, or with both sizes as 0 if OTBN holds nothing to keep.
#ifdef KPLUS_BOOT_APP_IMEM_BYTES
#define KPLUS_BOOT_APP_PROBE 0
#else
#define KPLUS_BOOT_APP_PROBE 1
#define KPLUS_BOOT_APP_IMEM_BYTES 4128
#endif
#ifndef KPLUS_BOOT_APP_DMEM_ADDRESS
#define KPLUS_BOOT_APP_DMEM_ADDRESS 0
#endif
#ifndef KPLUS_BOOT_APP_DMEM_BYTES
#define KPLUS_BOOT_APP_DMEM_BYTES 224
#endif

#define MLDSA44_PRIVATE_SEED_BYTES 32
#define MLDSA44_RANDOMIZER_BYTES 32
#define MLDSA44_PUBLIC_KEY_BYTES 1312
#define MLDSA44_SIGNATURE_BYTES 2420
#define K_MU_BYTES 64

void mldsa44_tiny_pub_from_seed(uint8_t public_key[MLDSA44_PUBLIC_KEY_BYTES],
                                const uint8_t seed[MLDSA44_PRIVATE_SEED_BYTES]);
void mldsa44_tiny_sign(uint8_t signature[MLDSA44_SIGNATURE_BYTES],
                       const uint8_t seed[MLDSA44_PRIVATE_SEED_BYTES],
                       const uint8_t random[MLDSA44_RANDOMIZER_BYTES],
                       const uint8_t *message, size_t length);
void mldsa44_tiny_sign_mu(uint8_t signature[MLDSA44_SIGNATURE_BYTES],
                          const uint8_t seed[MLDSA44_PRIVATE_SEED_BYTES],
                          const uint8_t random[MLDSA44_RANDOMIZER_BYTES],
                          const uint8_t mu[K_MU_BYTES]);
void mldsa44_tiny_sign_deterministic(
    uint8_t signature[MLDSA44_SIGNATURE_BYTES],
    const uint8_t seed[MLDSA44_PRIVATE_SEED_BYTES], const uint8_t *message,
    size_t length);
void mldsa44_tiny_sign_mu_deterministic(
    uint8_t signature[MLDSA44_SIGNATURE_BYTES],
    const uint8_t seed[MLDSA44_PRIVATE_SEED_BYTES],
    const uint8_t mu[K_MU_BYTES]);
int mldsa44_tiny_verify(const uint8_t public_key[MLDSA44_PUBLIC_KEY_BYTES],
                        const uint8_t signature[MLDSA44_SIGNATURE_BYTES],
                        const uint8_t *message, size_t length);
int mldsa44_tiny_verify_mu(const uint8_t public_key[MLDSA44_PUBLIC_KEY_BYTES],
                           const uint8_t signature[MLDSA44_SIGNATURE_BYTES],
                           const uint8_t mu[K_MU_BYTES]);

#ifdef __cplusplus
}
#endif

#endif  // KPLUS_MLDSA44_TINY_H_
