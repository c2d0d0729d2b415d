#include "otbn_bus.h"

// Ibex stalls if a load's result is used at once, and when it turns from one
// device to another. So words move in bursts: all the loads, then the stores.
enum { kBurst = KPLUS_COMPACT ? 4 : 16 };

// Writes a burst, or its first half.
KPLUS_ALWAYS_INLINE void write_burst(uint32_t address,
                                     const kplus_word_t *words, bool half) {
  uint32_t burst[kBurst] = {0};
  KPLUS_ALWAYS_UNROLL(16)
  for (uint32_t i = 0; i < kBurst; ++i) {
    if (!half || i < kBurst / 2) burst[i] = words[i];
  }
  KPLUS_ALWAYS_UNROLL(16)
  for (uint32_t i = 0; i < kBurst; ++i) {
    if (!half || i < kBurst / 2) kplus_port_write32(address + 4 * i, burst[i]);
  }
}

KPLUS_NOINLINE KPLUS_WORD_ALIGNED void kplus_otbn_write(
    uint32_t address, const kplus_word_t *words, size_t count) {
  const kplus_word_t *end = words + count;
  // The address is opaque, or GCC keeps a pointer for each word.
  for (const kplus_word_t *last = end - count % kBurst; words != last;
       words += kBurst, address += 4 * kBurst)
    write_burst(address = kplus_opaque(address), words, false);
  if (!KPLUS_COMPACT && count % kBurst == kBurst / 2) {
    write_burst(address, words, true);  // Many inputs end so.
    return;
  }
  for (; words != end; address += 4) kplus_port_write32(address, *words++);
}

KPLUS_NOINLINE KPLUS_WORD_ALIGNED void kplus_otbn_read(uint32_t address,
                                                       uint32_t *words,
                                                       size_t count) {
  uint32_t *end = words + count;
  for (uint32_t *last = end - count % kBurst; words != last;
       words += kBurst, address += 4 * kBurst) {
    uint32_t burst[kBurst];
    address = kplus_opaque(address);
    KPLUS_ALWAYS_UNROLL(16)
    for (uint32_t i = 0; i < kBurst; ++i)
      burst[i] = kplus_port_read32(address + 4 * i);
    KPLUS_ALWAYS_UNROLL(16)
    for (uint32_t i = 0; i < kBurst; ++i) words[i] = burst[i];
  }
  for (; words != end; address += 4) *words++ = kplus_port_read32(address);
}

KPLUS_NOINLINE kplus_status_t kplus_otbn_wait(void) {
  for (uint32_t polls = 0; polls < KPLUS_PORT_POLLS; ++polls) {
    kplus_status_t status = kplus_otbn_status();
    if (status != kKplusBusy) {
      kplus_port_write32(kOtbnIntrState, kOtbnDone);
      return status;
    }
    kplus_port_wait();
  }
  return kKplusTimeout;
}

kplus_status_t kplus_otbn_command(uint32_t command) {
  kplus_port_write32(kOtbnCmd, command);
  return kplus_otbn_wait();
}
