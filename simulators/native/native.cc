#include "native.h"

extern "C" {
#include "kplus/port.h"
}

#ifdef KPLUS_MEMCHECK
#include <valgrind/memcheck.h>
#endif

Native native;

void Native::Classify([[maybe_unused]] void *data,
                      [[maybe_unused]] uint64_t size,
                      [[maybe_unused]] bool secret) {
#ifdef KPLUS_MEMCHECK
  if (secret) VALGRIND_MAKE_MEM_UNDEFINED(data, size);
  if (!secret) VALGRIND_MAKE_MEM_DEFINED(data, size);
#endif
}

uint64_t Native::Allocate(uint64_t size) {
  buffers_.push_back(std::make_unique<uint8_t[]>(size));
  return reinterpret_cast<uint64_t>(buffers_.back().get());
}

uint64_t Native::Call(const uint64_t *n) {
  // The calling convention lets a function ignore its last arguments.
  using W = uint64_t;
  auto function = reinterpret_cast<uint32_t (*)(W, W, W, W, W, W, W, W)>(n[0]);
  return function(n[1], n[2], n[3], n[4], n[5], n[6], n[7], n[8]);
}

static uint32_t Transfer(uint32_t address, bool write, unsigned enables,
                         uint32_t data) {
  Access access = {native.now, 0, write, enables, data};
  uint64_t cycles = native.Peripheral(address, access);
  if (!cycles || access.bus_error) native.failure = "bus error";
  native.now += cycles;
  return access.data;
}

uint32_t kplus_port_read32(uint32_t address) {
  return Transfer(address, false, 15, 0);
}

void kplus_port_write32(uint32_t address, uint32_t value) {
  Transfer(address, true, 15, value);
}

void kplus_port_write8(uint32_t address, uint8_t value) {
  Transfer(address, true, 1, value);
}

void kplus_port_wait() { native.now += 500; }

void kplus_port_declassify(const void *data, size_t size) {
  native.Classify(const_cast<void *>(data), size, false);
}
