#include "shake.h"

kplus_kmac_t peer_kmac;

void peer_shake_open(void) {
  if (kplus_kmac_open(&peer_kmac) != kKplusOk) __builtin_trap();
}

void peer_shake_close(void) {
  if (kplus_kmac_close(&peer_kmac) != kKplusOk) __builtin_trap();
}

void peer_hash(kmac_mode_t mode, uint8_t *output, size_t output_size,
               const uint8_t *input, size_t input_size) {
  peer_shake_start(mode);
  peer_shake_absorb(input, input_size);
  peer_shake_squeeze(output, output_size);
  peer_shake_finish();
}
