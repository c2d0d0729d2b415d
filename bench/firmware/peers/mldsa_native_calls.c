// mldsa-native, with the three calls that the benchmark makes. Each returns
// the library's status, which is 0 for success. The context is empty.

#include "mldsa_native_bcm.c"  // All of the library's sources.
#include "shake.h"

int peer_keygen(uint8_t *public_key, uint8_t *private_key,
                const uint8_t *seed) {
  peer_shake_open();
  int status = native_keypair_internal(public_key, private_key, seed);
  peer_shake_close();
  return status;
}

int peer_sign(uint8_t *signature, const uint8_t *private_key,
              const uint8_t *random, const uint8_t *message, size_t length) {
  // FIPS 204, Algorithm 2: the message is no digest, and has no context.
  const uint8_t prefix[2] = {0, 0};
  const int message_is_mu = 0;
  peer_shake_open();
  int status = native_signature_internal(signature, message, length, prefix,
                                         sizeof prefix, random, private_key,
                                         message_is_mu);
  peer_shake_close();
  return status;
}

int peer_verify(const uint8_t *public_key, const uint8_t *signature,
                const uint8_t *message, size_t length) {
  peer_shake_open();
  int status = native_verify(signature, message, length, NULL, 0, public_key);
  peer_shake_close();
  return status;
}
