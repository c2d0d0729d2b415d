// All that kplus needs from its platform. Firmware may replace this file, or
// put its own kplus/port.h earlier on the include path. In each contract below,
// "Requires" is what kplus promises, and "Ensures" is what a port must do.
//
// None of these functions can report a failure. Addresses are public. The
// values read and written may be secret, so a port must not keep or log them,
// or let its timing depend on them.

#ifndef KPLUS_PORT_H_
#define KPLUS_PORT_H_

#include <stddef.h>
#include <stdint.h>

// Earl Grey's addresses.
#define KPLUS_PORT_OTBN 0x41130000u
#define KPLUS_PORT_KMAC 0x41120000u

// How often a status register is polled before the call gives up.
#define KPLUS_PORT_POLLS 1000000u

/**
 * Reads a word of a device.
 *
 * Requires: `address` is on a word boundary, within OTBN or KMAC.
 *
 * Ensures: there has been exactly one 32-bit read, after all earlier accesses
 * through this header.
 *
 * @param address The address on the bus.
 * @return the word.
 */
static inline uint32_t kplus_port_read32(uint32_t address) {
  return *(volatile uint32_t *)(uintptr_t)address;
}

/**
 * Writes a word to a device.
 *
 * Requires: `address` is on a word boundary, within OTBN or KMAC.
 *
 * Ensures: there has been exactly one 32-bit write, after all earlier accesses
 * through this header.
 *
 * @param address The address on the bus.
 * @param value The word.
 */
static inline void kplus_port_write32(uint32_t address, uint32_t value) {
  *(volatile uint32_t *)(uintptr_t)address = value;
}

/**
 * Writes a byte to a device.
 *
 * Requires: `address` is that of KMAC's message FIFO.
 *
 * Ensures: there has been exactly one 8-bit write, after all earlier accesses
 * through this header. A wider one would add bytes to the message.
 *
 * @param address The address on the bus.
 * @param value The byte.
 */
static inline void kplus_port_write8(uint32_t address, uint8_t value) {
  *(volatile uint8_t *)(uintptr_t)address = value;
}

/**
 * Passes the time between two polls. This is the place to pet a watchdog.
 *
 * Requires: kplus is waiting for OTBN or KMAC.
 *
 * Ensures: it returns, and has used neither of them.
 */
static inline void kplus_port_wait(void) {}

// A port may also define KPLUS_PORT_TRAP() as what the drop-in does on a fault.
// Without it, or if it returns, the compiler's trap instruction runs.

/**
 * Marks data that derives from a secret, and is public from here on. Only an
 * analysis tool has anything to do.
 *
 * Requires: `size` bytes at `data` can be read.
 *
 * Ensures: the bytes are unchanged.
 *
 * @param data The data.
 * @param size Its length in bytes.
 */
static inline void kplus_port_declassify(const void *data, size_t size) {
  (void)data;
  (void)size;
}

#endif  // KPLUS_PORT_H_
