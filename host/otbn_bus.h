// OTBN's registers and memory windows.

#ifndef KPLUS_HOST_OTBN_BUS_H_
#define KPLUS_HOST_OTBN_BUS_H_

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
  kOtbnDone = 1,  // The bit of INTR_STATE that every command sets as it ends.
};

// OTBN must be idle for both.
void kplus_otbn_write(uint32_t address, const kplus_word_t *words,
                      size_t count);
void kplus_otbn_read(uint32_t address, uint32_t *words, size_t count);

// kKplusOk if OTBN is idle, and otherwise kKplusBusy or kKplusLocked.
static inline kplus_status_t kplus_otbn_status(void) {
  uint32_t status = kplus_port_read32(kOtbnStatus);
  return status == kOtbnIdle     ? kKplusOk
         : status == kOtbnLocked ? kKplusLocked
                                 : kKplusBusy;
}

// Waits for the command under way to end, and clears kOtbnDone.
kplus_status_t kplus_otbn_wait(void);

// Gives a command to an idle OTBN, and waits for it.
kplus_status_t kplus_otbn_command(uint32_t command);

// Whether `count` words at `address` are all in the host's part of DMEM.
static inline bool kplus_otbn_fits(uint32_t address, size_t count) {
  return address % 4 == 0 && address <= kOtbnDmemBytes &&
         count <= (kOtbnDmemBytes - address) / 4;
}

#endif  // KPLUS_HOST_OTBN_BUS_H_
