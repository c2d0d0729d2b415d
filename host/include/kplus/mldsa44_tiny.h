// ML-DSA-44 on OTBN behind the seven calls that OpenTitan's firmware makes to
// embedpqc. All their memory is on the stack, and the context is empty.
//
// Each call saves the boot app from OTBN and puts it back. After a fault the
// output is zero. Verification returns exactly 0 on rejection or fault, and a
// multi-bit constant otherwise.

#ifndef KPLUS_MLDSA44_TINY_H_
#define KPLUS_MLDSA44_TINY_H_

#include <stddef.h>
#include <stdint.h>

// The boot app's extents, as kplus_otbn_app_t. Define them to match your ROM's
// app, or both sizes as 0 if OTBN holds nothing to keep.
#ifndef KPLUS_BOOT_APP_IMEM_BYTES
#define KPLUS_BOOT_APP_IMEM_BYTES 5016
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

void mldsa44_tiny_pub_from_seed(uint8_t public_key[MLDSA44_PUBLIC_KEY_BYTES],
                                const uint8_t seed[MLDSA44_PRIVATE_SEED_BYTES]);
void mldsa44_tiny_sign(uint8_t signature[MLDSA44_SIGNATURE_BYTES],
                       const uint8_t seed[MLDSA44_PRIVATE_SEED_BYTES],
                       const uint8_t random[MLDSA44_RANDOMIZER_BYTES],
                       const uint8_t *message, size_t length);
void mldsa44_tiny_sign_mu(uint8_t signature[MLDSA44_SIGNATURE_BYTES],
                          const uint8_t seed[MLDSA44_PRIVATE_SEED_BYTES],
                          const uint8_t random[MLDSA44_RANDOMIZER_BYTES],
                          const uint8_t mu[64]);
void mldsa44_tiny_sign_deterministic(
    uint8_t signature[MLDSA44_SIGNATURE_BYTES],
    const uint8_t seed[MLDSA44_PRIVATE_SEED_BYTES], const uint8_t *message,
    size_t length);
void mldsa44_tiny_sign_mu_deterministic(
    uint8_t signature[MLDSA44_SIGNATURE_BYTES],
    const uint8_t seed[MLDSA44_PRIVATE_SEED_BYTES], const uint8_t mu[64]);
int mldsa44_tiny_verify(const uint8_t public_key[MLDSA44_PUBLIC_KEY_BYTES],
                        const uint8_t signature[MLDSA44_SIGNATURE_BYTES],
                        const uint8_t *message, size_t length);
int mldsa44_tiny_verify_mu(const uint8_t public_key[MLDSA44_PUBLIC_KEY_BYTES],
                           const uint8_t signature[MLDSA44_SIGNATURE_BYTES],
                           const uint8_t mu[64]);

#endif  // KPLUS_MLDSA44_TINY_H_
