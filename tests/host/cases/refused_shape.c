#include "case.h"

static struct {
  kplus_matvec_work_t work[KPLUS_MATVEC_COLUMNS];
  uint32_t after;
} memory = {.after = 77};
static kplus_poly_t matrix[56], out[8];
static kplus_signed_poly_t vector[7];

int main(void) {
  EXPECT(kplus_otbn_open(&otbn) == kKplusOk);
  EXPECT(kplus_matvec(&otbn, 7, 8, matrix, vector, memory.work, out) ==
         kKplusBadArgument);
  EXPECT(memory.after == 77);
  EXPECT(kplus_matvec(&otbn, -1, 1, matrix, vector, memory.work, out) ==
         kKplusBadArgument);
  return 0;
}
