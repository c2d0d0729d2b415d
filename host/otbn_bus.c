#include "otbn_bus.h"

// Ibex stalls if a load's result is used at once, and when it turns from one
// device to another. So words move in bursts: all the loads, then the stores.
// A turn of the main loops is several bursts, or in compact code a short one.
enum { kBurst = KPLUS_COMPACT ? 4 : 8, kTurn = KPLUS_COMPACT ? 4 : 32 };

KPLUS_NOINLINE KPLUS_WORD_ALIGNED void kplus_otbn_write(
    uint32_t address, const kplus_word_t *words, size_t count) {
  const kplus_word_t *end = words + count;
  for (const kplus_word_t *last = end - count % kTurn; words != last;
       words += kTurn, address += 4 * kTurn) {
    address = kplus_opaque(address);  // Or GCC keeps a pointer for each word.
    KPLUS_ALWAYS_UNROLL(4)
    for (uint32_t first = 0; first < kTurn; first += kBurst) {
      uint32_t burst[kBurst];
      KPLUS_ALWAYS_UNROLL(8)
      for (uint32_t i = 0; i < kBurst; ++i) burst[i] = words[first + i];
      KPLUS_ALWAYS_UNROLL(8)
      for (uint32_t i = 0; i < kBurst; ++i)
        kplus_port_write32(address + 4 * (first + i), burst[i]);
    }
  }
  for (; words != end; address += 4) kplus_port_write32(address, *words++);
}

KPLUS_NOINLINE KPLUS_WORD_ALIGNED void kplus_otbn_read(uint32_t address,
                                                       uint32_t *words,
                                                       size_t count) {
  uint32_t *end = words + count;
  for (uint32_t *last = end - count % kTurn; words != last;
       words += kTurn, address += 4 * kTurn) {
    address = kplus_opaque(address);
    KPLUS_ALWAYS_UNROLL(4)
    for (uint32_t first = 0; first < kTurn; first += kBurst) {
      uint32_t burst[kBurst];
      KPLUS_ALWAYS_UNROLL(8)
      for (uint32_t i = 0; i < kBurst; ++i)
        burst[i] = kplus_port_read32(address + 4 * (first + i));
      KPLUS_ALWAYS_UNROLL(8)
      for (uint32_t i = 0; i < kBurst; ++i) words[first + i] = burst[i];
    }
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
