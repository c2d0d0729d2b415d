#include "case.h"

int main(void) {
  static uint32_t copy[(4128 + 224) / 4];
  const kplus_otbn_app_t app = {4128, 0, 224, copy};
  EXPECT(kplus_otbn_open(&otbn) == kKplusOk);
  poly.coefficients[0] = KPLUS_Q;
  EXPECT(kplus_ntt(&otbn, &poly, &transformed) == kKplusOutOfRange);
  // A refusal, or a save of an app that is still whole; never an integrity
  // error.
  kplus_status_t status = kplus_otbn_save(&otbn, &app);
  EXPECT(status == kKplusBadSequence || status == kKplusOk);
  return 0;
}
