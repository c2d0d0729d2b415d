// A restore that refuses its argument has touched nothing.

#include "case.h"

int main(void) {
  const kplus_otbn_app_t app = {
      .imem_bytes = 4128, .dmem_bytes = 222, .copy = workspace};
  uint32_t before = OTBN(0x8000);
  EXPECT(kplus_otbn_open(&otbn) == kKplusOk);
  EXPECT(kplus_otbn_restore(&otbn, &app) == kKplusBadArgument);
  EXPECT(OTBN(0x8000) == before);
  return 0;
}
