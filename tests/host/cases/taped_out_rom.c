// Run with --cold. The app has the size of the taped-out ROM's, and its word at
// 0x888.

#include "case.h"

static uint32_t word(uint32_t offset) {
  return offset == 0x888 ? 0xc1fa387b : offset * 0x10001;
}

int main(void) {
  for (uint32_t at = 0; at < 4128; at += 4) OTBN(0x4000 + at) = word(at);
  for (uint32_t at = 0; at < 224; at += 4) OTBN(0x8000 + at) = word(at);
  mldsa44_tiny_pub_from_seed(pk, seed);
  EXPECT(pk[0] | pk[1] | pk[2] | pk[3]);
  for (uint32_t at = 0; at < 4128; at += 4)
    EXPECT(OTBN(0x4000 + at) == word(at));
  for (uint32_t at = 0; at < 224; at += 4)
    EXPECT(OTBN(0x8000 + at) == word(at));
  return 0;
}
