#include "kmac.h"

enum {
  kIntrState = KPLUS_PORT_KMAC + 0x00,
  kConfig = KPLUS_PORT_KMAC + 0x14,
  kStatus = KPLUS_PORT_KMAC + 0x1c,
  kFifo = KPLUS_PORT_KMAC + 0x800,

  // Key, strength, mode, byte orders and sideloading. The entropy's mode stays.
  kConfigMode = 0x133f,
  kConfigReuseMasks = 1 << 19,   // entropy_fast_process, which cryptolib sets.
  kConfigMaskMessage = 1 << 20,  // msg_mask.
  kConfigSha3 = 0x00,
  kConfigShake = 0x20,
  kConfigStrength128 = 0x0,
  kConfigStrength256 = 0x4,
  kConfigStrength512 = 0x8,
  kIntrDone = 1,
  kIntrError = 4,
  kCmdStart = 0x1d,
  kCmdProcess = 0x2e,
  kCmdDone = 0x16,
  // Bits of STATUS, and the stream's phases.
  kIdle = 1,
  kAbsorbing = 2,
  kSqueezing = 4,

  kBurst = 8,  // Words that move together, as in otbn_bus.c.
};

static const struct mode {
  uint8_t rate;    // In words.
  uint8_t config;  // Its bits among those of kConfigMode.
} kModes[] = {
    [kKmacShake128] = {kShake128RateWords, kConfigShake | kConfigStrength128},
    [kKmacShake256] = {kShake256RateWords, kConfigShake | kConfigStrength256},
    [kKmacSha3_256] = {kSha3_256RateWords, kConfigSha3 | kConfigStrength256},
    [kKmacSha3_512] = {kSha3_512RateWords, kConfigSha3 | kConfigStrength512},
};

static bool wait_for(kplus_kmac_t *kmac, uint32_t phase) {
  for (uint32_t polls = 0; kmac->status == kKplusOk; kplus_port_wait()) {
    if (kplus_port_read32(kStatus) & phase) return true;
    if (++polls == KPLUS_PORT_POLLS) kmac->status = kKplusKmacError;
  }
  return false;
}

// A shadowed register takes its value twice.
static void configure(uint32_t config) {
  kplus_port_write32(kConfig, config);
  kplus_port_write32(kConfig, config);
}

bool kplus_kmac_idle(void) { return kplus_port_read32(kStatus) & kIdle; }

kplus_status_t kplus_kmac_open(kplus_kmac_t *kmac) {
  kmac->status = kKplusOk;
  kmac->phase = kIdle;
  if (wait_for(kmac, kIdle)) {
    kmac->config = kplus_port_read32(kConfig);
    kplus_port_write32(kIntrState, kIntrError);
  }
  return kmac->status;
}

kplus_status_t kplus_kmac_close(kplus_kmac_t *kmac) {
  kplus_status_t first = kmac->status;
  kmac->status = kKplusOk;
  if (wait_for(kmac, kIdle)) configure(kmac->config);
  return first == kKplusOk ? kmac->status : first;
}

void kplus_kmac_start(kplus_kmac_t *kmac, kmac_mode_t mode) {
  if (!wait_for(kmac, kIdle)) return;
  configure((kmac->config & ~(uint32_t)(kConfigMode | kConfigReuseMasks)) |
            kConfigMaskMessage | kModes[mode].config);
  kplus_port_write32(kKmacCmd, kCmdStart);
  kmac->rate = kModes[mode].rate;
  kmac->position = 0;
  kmac->phase = kAbsorbing;
  wait_for(kmac, kAbsorbing);
}

KPLUS_NOINLINE void kplus_kmac_absorb(kplus_kmac_t *kmac, const void *data,
                                      size_t size) {
  const uint8_t *bytes = data;
  if (kmac->status != kKplusOk) return;
  while (size) {
    size_t taken = 4;
    if ((uintptr_t)bytes % 4 || size < 4) {
      kplus_port_write8(kFifo, *bytes);
      taken = 1;
    } else if (KPLUS_COMPACT || size < 4 * kBurst) {
      kplus_port_write32(kFifo, *(const kplus_word_t *)bytes);
    } else {
      uint32_t burst[kBurst];
      KPLUS_UNROLL(8)
      for (size_t i = 0; i < kBurst; ++i)
        burst[i] = ((const kplus_word_t *)bytes)[i];
      KPLUS_UNROLL(8)
      for (size_t i = 0; i < kBurst; ++i) kplus_port_write32(kFifo, burst[i]);
      taken = 4 * kBurst;
    }
    bytes += taken;
    size -= taken;
  }
}

void kplus_kmac_end_input(kplus_kmac_t *kmac) {
  if (kmac->status != kKplusOk || kmac->phase == kSqueezing) return;
  kplus_port_write32(kKmacCmd, kCmdProcess);
  kmac->phase = kSqueezing;
}

KPLUS_NOINLINE bool kplus_kmac_await_block(kplus_kmac_t *kmac) {
  kplus_kmac_end_input(kmac);
  return wait_for(kmac, kSqueezing);
}

KPLUS_WORD_ALIGNED void kplus_kmac_squeeze(kplus_kmac_t *kmac, uint32_t *words,
                                           size_t count) {
  while (count && kplus_kmac_await_block(kmac)) {
    uint32_t address = kKmacOutput + 4u * kmac->position;
    size_t left = (size_t)(kmac->rate - kmac->position),
           take = count < left ? count : left;
    uint32_t *end = words + take;
    for (uint32_t *last = end - take % 4; !KPLUS_COMPACT && words != last;
         words += 4, address += 16) {
      uint32_t four[4];
      address = kplus_opaque(address);  // Or GCC keeps a pointer for each load.
      kplus_kmac_read(address, four, 4);
      KPLUS_UNROLL(4)
      for (size_t i = 0; i < 4; ++i) words[i] = four[i];
    }
    for (; words != end; address = kplus_opaque(address + 4))
      *words++ = kplus_kmac_word(address);
    count -= take;
    kmac->position = take == left ? 0 : kmac->position + (uint32_t)take;
    // The next block is computed while the caller uses this one.
    if (take == left) kplus_kmac_next_block();
  }
  if (count) kplus_wipe(words, 4 * count);
}

void kplus_kmac_finish(kplus_kmac_t *kmac, uint32_t *words, size_t count) {
  if (count) kplus_kmac_squeeze(kmac, words, count);
  if (kmac->phase == kIdle) return;
  kplus_kmac_t ending;  // Compact code would call memset for an initialiser.
  ending.status = kKplusOk;
  ending.phase = kmac->phase;
  kmac->phase = kIdle;
  kplus_kmac_end_input(&ending);
  if (wait_for(&ending, kSqueezing)) {
    kplus_port_write32(kKmacCmd, kCmdDone);
    if (kplus_port_read32(kIntrState) & kIntrError)
      ending.status = kKplusKmacError;
    kplus_port_write32(kIntrState, kIntrDone | kIntrError);
  }
  if (kmac->status == kKplusOk) kmac->status = ending.status;
}

void kplus_kmac_seed(kplus_kmac_t *kmac, kmac_mode_t mode, const void *seed,
                     size_t size, uint32_t counter) {
  kplus_kmac_start(kmac, mode);
  kplus_kmac_absorb(kmac, seed, size);
  if (kmac->status != kKplusOk) return;
  kplus_port_write8(kFifo, (uint8_t)counter);
  kplus_port_write8(kFifo, (uint8_t)(counter >> 8));
}
