// The port of a native build: registers are calls into the device models.

#ifndef KPLUS_PORT_H_
#define KPLUS_PORT_H_

#include <stddef.h>
#include <stdint.h>

#define KPLUS_PORT_OTBN 0x41130000u
#define KPLUS_PORT_KMAC 0x41120000u
#define KPLUS_PORT_POLLS 10000u

uint32_t kplus_port_read32(uint32_t address);
void kplus_port_write32(uint32_t address, uint32_t value);
void kplus_port_write8(uint32_t address, uint8_t value);
void kplus_port_wait(void);
void kplus_port_declassify(const void *data, size_t size);

#endif  // KPLUS_PORT_H_
