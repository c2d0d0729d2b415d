// A run and a block of SHAKE, whose costs on the chip's RTL are known, with no
// checks around them. They calibrate the device models.

#include "otbn_bus.h"

#define REGISTER(address) (*(volatile uint32_t *)(address))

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
  KPLUS_UNROLL(21)
  for (size_t i = 0; i < 42; i += 2) {
    // No load is used at once, which would stall Ibex.
    uint32_t a = kmac[0x400 / 4 + i], b = kmac[0x500 / 4 + i];
    uint32_t c = kmac[0x404 / 4 + i], d = kmac[0x504 / 4 + i];
    __asm__ volatile("" : "+r"(a), "+r"(b), "+r"(c), "+r"(d));
    words[i] = a ^ b;
    words[i + 1] = c ^ d;
  }
}
