// The three operations whose costs on the chip's RTL are known, written as
// plainly as they were there. They check the device models, and use nothing of
// the driver but addresses.

#include "otbn_bus.h"

#define REGISTER(address) (*(volatile uint32_t *)(address))

void calibrate_copy(const uint32_t *words) {
  volatile uint32_t *dmem = &REGISTER(kOtbnDmem);
  for (const uint32_t *end = words + 256; words != end; words += 4, dmem += 4) {
    KPLUS_UNROLL(4)
    for (size_t i = 0; i < 4; ++i) dmem[i] = words[i];
  }
}

void calibrate_load_ecall(void) { REGISTER(kOtbnImem) = 0x73; }

void calibrate_run(void) {
  REGISTER(kOtbnCmd) = kOtbnExecute;
  while (REGISTER(kOtbnStatus) != kOtbnIdle) {
  }
}

// A block of SHAKE128, with nothing done while KMAC permutes. KMAC is
// squeezing.
void calibrate_shake(uint32_t *words) {
  volatile uint32_t *kmac = &REGISTER(KPLUS_PORT_KMAC);
  kmac[0x18 / 4] = 0x31;
  while (!(kmac[0x1c / 4] & 4)) {
  }
  KPLUS_UNROLL(42)
  for (size_t i = 0; i < 42; ++i)
    words[i] = kmac[0x400 / 4 + i] ^ kmac[0x500 / 4 + i];
}
