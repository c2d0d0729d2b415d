// Run with --cold. Ibex must trap: the app, as large as cryptolib's P-256, is
// not the ROM's.

#include "case.h"

int main(void) {
  for (uint32_t at = 0; at < 6064; at += 4) OTBN(0x4000 + at) = at;
  for (uint32_t at = 0; at < 224; at += 4) OTBN(0x8000 + at) = at;
  mldsa44_tiny_pub_from_seed(pk, seed);
  return 1;
}
