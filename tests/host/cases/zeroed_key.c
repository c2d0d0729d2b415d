// The key is what a failed key generation leaves.

#include "case.h"

int main(void) {
  EXPECT(kplus_otbn_open(&otbn) == kKplusOk);
  EXPECT(kplus_mldsa_sign(&mldsa, sk, sizeof sk, &message, seed, 0, sig) ==
         kKplusBadKey);
  return 0;
}
