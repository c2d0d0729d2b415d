// All that kplus needs from its platform. Firmware may replace this file, or
// put its own kplus/port.h earlier on the include path.

#ifndef KPLUS_PORT_H_
#define KPLUS_PORT_H_

#include <stddef.h>
#include <stdint.h>

// Earl Grey's addresses.
#define KPLUS_PORT_OTBN 0x41130000u
#define KPLUS_PORT_KMAC 0x41120000u

// How often a status register is polled before the call gives up.
#define KPLUS_PORT_POLLS 1000000u

static inline uint32_t kplus_port_read32(uint32_t address) {
  return *(volatile uint32_t *)(uintptr_t)address;
}

static inline void kplus_port_write32(uint32_t address, uint32_t value) {
  *(volatile uint32_t *)(uintptr_t)address = value;
}

static inline void kplus_port_write8(uint32_t address, uint8_t value) {
  *(volatile uint8_t *)(uintptr_t)address = value;
}

// Called between two polls: the place to pet a watchdog.
static inline void kplus_port_wait(void) {}

// A port may also define KPLUS_PORT_TRAP() as what kplus/mldsa44_tiny.h does on
// a fault. Without it, or if it returns, the compiler's trap instruction runs.

// Marks data that derives from a secret and is public from here on. Only an
// analysis tool has anything to do.
static inline void kplus_port_declassify(const void *data, size_t size) {
  (void)data;
  (void)size;
}

#endif  // KPLUS_PORT_H_
