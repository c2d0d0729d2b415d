#include "shake.h"

enum {
  kIntrState = KPLUS_PORT_KMAC + 0x00,
  kConfig = KPLUS_PORT_KMAC + 0x14,
  kCmd = KPLUS_PORT_KMAC + 0x18,
  kStatus = KPLUS_PORT_KMAC + 0x1c,
  kState = KPLUS_PORT_KMAC + 0x400,
  kSecondShare = 0x100,
  kFifo = KPLUS_PORT_KMAC + 0x800,

  // Key, strength, mode, byte orders and sideloading. The entropy's mode stays.
  kConfigMode = 0x133f,
  kConfigReuseMasks = 1 << 19,   // entropy_fast_process, which cryptolib sets.
  kConfigMaskMessage = 1 << 20,  // msg_mask.
  kConfigShake = 0x20,
  kConfigStrength256 = 0x4,
  kIntrDone = 1,
  kIntrError = 4,
  kCmdStart = 0x1d,
  kCmdProcess = 0x2e,
  kCmdRun = 0x31,
  kCmdDone = 0x16,
  // Bits of STATUS, and the stream's phases.
  kIdle = 1,
  kAbsorbing = 2,
  kSqueezing = 4,
};

static bool wait_for(kplus_shake_t *shake, uint32_t phase) {
  for (uint32_t polls = 0; shake->status == kKplusOk; kplus_port_wait()) {
    if (kplus_port_read32(kStatus) & phase) return true;
    if (++polls == KPLUS_PORT_POLLS) shake->status = kKplusKmacError;
  }
  return false;
}

// A shadowed register takes its value twice.
static void configure(uint32_t config) {
  kplus_port_write32(kConfig, config);
  kplus_port_write32(kConfig, config);
}

bool kplus_kmac_idle(void) { return kplus_port_read32(kStatus) & kIdle; }

kplus_status_t kplus_shake_open(kplus_shake_t *shake) {
  shake->status = kKplusOk;
  shake->phase = kIdle;
  if (wait_for(shake, kIdle)) {
    shake->config = kplus_port_read32(kConfig);
    kplus_port_write32(kIntrState, kIntrError);
  }
  return shake->status;
}

kplus_status_t kplus_shake_close(kplus_shake_t *shake) {
  kplus_status_t first = shake->status;
  shake->status = kKplusOk;
  if (wait_for(shake, kIdle)) configure(shake->config);
  return first == kKplusOk ? shake->status : first;
}

void kplus_shake_start(kplus_shake_t *shake, uint32_t rate) {
  if (!wait_for(shake, kIdle)) return;
  configure((shake->config & ~(uint32_t)(kConfigMode | kConfigReuseMasks)) |
            kConfigMaskMessage | kConfigShake |
            (rate == kShake256 ? kConfigStrength256 : 0));
  kplus_port_write32(kCmd, kCmdStart);
  shake->rate = (uint8_t)rate;
  shake->position = 0;
  shake->phase = kAbsorbing;
  wait_for(shake, kAbsorbing);
}

KPLUS_NOINLINE void kplus_shake_absorb(kplus_shake_t *shake, const void *data,
                                       size_t size) {
  const uint8_t *bytes = data;
  if (shake->status != kKplusOk) return;
  for (; size && (uintptr_t)bytes % 4; --size)
    kplus_port_write8(kFifo, *bytes++);
  for (; size >= 4; size -= 4, bytes += 4) {
    kplus_port_write32(kFifo, *(const kplus_word_t *)bytes);
  }
  for (; size; --size) kplus_port_write8(kFifo, *bytes++);
}

static void end_input(kplus_shake_t *shake) {
  if (shake->status != kKplusOk || shake->phase == kSqueezing) return;
  kplus_port_write32(kCmd, kCmdProcess);
  shake->phase = kSqueezing;
}

KPLUS_INLINE uint32_t output(uint32_t address) {
  return kplus_port_read32(address) ^ kplus_port_read32(address + kSecondShare);
}

void kplus_shake_squeeze(kplus_shake_t *shake, uint32_t *words, size_t count) {
  end_input(shake);
  while (count && wait_for(shake, kSqueezing)) {
    uint32_t address = kState + 4u * shake->position;
    size_t left = (size_t)(shake->rate - shake->position),
           take = count < left ? count : left;
    for (uint32_t *end = words + (take & ~(size_t)1); words != end;
         words += 2, address += 8) {
      address = kplus_opaque(address);  // Or GCC keeps a pointer for each load.
      uint32_t first = output(address), second = output(address + 4);
      words[0] = first;
      words[1] = second;
    }
    if (take % 2) *words++ = output(address);
    count -= take;
    shake->position = (uint8_t)(take == left ? 0 : shake->position + take);
    // The next block is computed while the caller uses this one.
    if (take == left) kplus_port_write32(kCmd, kCmdRun);
  }
  kplus_wipe(words, 4 * count);
}

void kplus_shake_finish(kplus_shake_t *shake, uint32_t *words, size_t count) {
  kplus_shake_squeeze(shake, words, count);
  if (shake->phase == kIdle) return;
  kplus_shake_t ending = {.status = kKplusOk, .phase = shake->phase};
  shake->phase = kIdle;
  end_input(&ending);
  if (wait_for(&ending, kSqueezing)) {
    kplus_port_write32(kCmd, kCmdDone);
    if (kplus_port_read32(kIntrState) & kIntrError)
      ending.status = kKplusKmacError;
    kplus_port_write32(kIntrState, kIntrDone | kIntrError);
  }
  if (shake->status == kKplusOk) shake->status = ending.status;
}

void kplus_shake_seed(kplus_shake_t *shake, uint32_t rate, const void *seed,
                      size_t size, uint32_t counter) {
  kplus_shake_start(shake, rate);
  kplus_shake_absorb(shake, seed, size);
  kplus_shake_absorb(shake, &counter, 2);  // Ibex is little-endian.
}
