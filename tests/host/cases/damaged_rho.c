// A deterministic signature under a damaged key would reuse the intact key's
// mask.

#include "case.h"

int main(void) {
  EXPECT(kplus_otbn_open(&otbn) == kKplusOk);
  EXPECT(kplus_mldsa_keygen(&mldsa, seed, pk, sk) == kKplusOk);
  sk[0] ^= 1;
  EXPECT(kplus_mldsa_sign(&mldsa, sk, sizeof sk, &message,
                          kplus_mldsa_deterministic, 0, sig) == kKplusBadKey);
  return 0;
}
