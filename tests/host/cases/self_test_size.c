// The header's size, declared as the manual declares workspaces.
#include "case.h"

static uint32_t
    room[(KPLUS_MLDSA65_WORKSPACE_BYTES + KPLUS_MLDSA65_PUBLIC_KEY_BYTES +
          KPLUS_MLDSA65_PRIVATE_KEY_BYTES + KPLUS_MLDSA65_SIGNATURE_BYTES) /
         4];

int main(void) {
  const kplus_mldsa_t m = {&kplus_mldsa65, &kplus_mldsa_on_otbn, &otbn, room,
                           sizeof room};
  EXPECT(kplus_otbn_open(&otbn) == kKplusOk);
  EXPECT(kplus_mldsa_self_test(&m) == kKplusOk);
  return 0;
}
