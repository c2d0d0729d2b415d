// OTBN's registers, and what the driver's files share.

#ifndef KPLUS_HOST_OTBN_BUS_H_
#define KPLUS_HOST_OTBN_BUS_H_

#include "kplus/otbn.h"
#include "memory.h"

enum {
  kOtbnIntrState = KPLUS_PORT_OTBN + 0x00,
  kOtbnCmd = KPLUS_PORT_OTBN + 0x10,
  kOtbnStatus = KPLUS_PORT_OTBN + 0x18,
  kOtbnErrBits = KPLUS_PORT_OTBN + 0x1c,
  kOtbnInsnCnt = KPLUS_PORT_OTBN + 0x24,
  kOtbnLoadChecksum = KPLUS_PORT_OTBN + 0x28,
  kOtbnImem = KPLUS_PORT_OTBN + 0x4000,
  kOtbnDmem = KPLUS_PORT_OTBN + 0x8000,
  kOtbnImemBytes = 8192,
  kOtbnDmemBytes = 3072,  // That the host can reach.

  kOtbnExecute = 0xd8,
  kOtbnWipeDmem = 0xc3,
  kOtbnWipeImem = 0x1e,
  kOtbnIdle = 0x00,
  kOtbnLocked = 0xff,
};

void kplus_otbn_write(uint32_t address, const uint32_t *words, size_t count);
void kplus_otbn_read(uint32_t address, uint32_t *words, size_t count);

// Whether the handle is open and OTBN is idle, with no run of ours under way.
kplus_status_t kplus_otbn_ready(kplus_otbn_t *otbn);

// Gives a command to an idle OTBN, and waits for it.
kplus_status_t kplus_otbn_command(uint32_t command);

// Wipes DMEM as soon as OTBN allows, and returns `status`.
kplus_status_t kplus_otbn_fail(kplus_otbn_t *otbn, kplus_status_t status);

static inline bool kplus_otbn_fits(uint32_t address, size_t bytes) {
  return (address | bytes) % 4 == 0 && address <= kOtbnDmemBytes &&
         bytes <= kOtbnDmemBytes - address;
}

#endif  // KPLUS_HOST_OTBN_BUS_H_
