// mlkem-native, with the three calls that the benchmark makes. Each returns
// the library's status, which is 0 for success, and makes the standard's check
// of its key.

#include "mlkem_native_bcm.c"  // All of the library's sources.
#include "shake.h"

int peer_keygen(uint8_t *public_key, uint8_t *private_key,
                const uint8_t *seed) {
  peer_shake_open();
  int status = native_keypair_derand(public_key, private_key, seed);
  peer_shake_close();
  return status;
}

int peer_encaps(uint8_t *ciphertext, uint8_t *secret, const uint8_t *public_key,
                const uint8_t *random) {
  peer_shake_open();
  int status = native_enc_derand(ciphertext, secret, public_key, random);
  peer_shake_close();
  return status;
}

int peer_decaps(uint8_t *secret, const uint8_t *ciphertext,
                const uint8_t *private_key) {
  peer_shake_open();
  int status = native_dec(secret, ciphertext, private_key);
  peer_shake_close();
  return status;
}
