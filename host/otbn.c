#include "otbn_bus.h"

enum { kBurst = 8 };

KPLUS_NOINLINE void kplus_otbn_write(uint32_t address, const uint32_t *words,
                                     size_t count) {
  for (const uint32_t *end = words + (count - count % kBurst); words != end;
       words += kBurst, address += 4 * kBurst) {
    // Ibex stalls if a load's result is used at once, so the loads come first.
    uint32_t burst[kBurst];
    address = kplus_opaque(address);  // Or GCC keeps a pointer for each word.
    KPLUS_UNROLL(8)
    for (uint32_t i = 0; i < kBurst; ++i) burst[i] = words[i];
    KPLUS_UNROLL(8)
    for (uint32_t i = 0; i < kBurst; ++i)
      kplus_port_write32(address + 4 * i, burst[i]);
  }
  for (uint32_t i = 0; i < count % kBurst; ++i)
    kplus_port_write32(address + 4 * i, words[i]);
}

KPLUS_NOINLINE void kplus_otbn_read(uint32_t address, uint32_t *words,
                                    size_t count) {
  for (uint32_t *end = words + (count - count % kBurst); words != end;
       words += kBurst, address += 4 * kBurst) {
    uint32_t burst[kBurst];
    address = kplus_opaque(address);
    KPLUS_UNROLL(8)
    for (uint32_t i = 0; i < kBurst; ++i)
      burst[i] = kplus_port_read32(address + 4 * i);
    KPLUS_UNROLL(8)
    for (uint32_t i = 0; i < kBurst; ++i) words[i] = burst[i];
  }
  for (uint32_t i = 0; i < count % kBurst; ++i)
    words[i] = kplus_port_read32(address + 4 * i);
}

static kplus_status_t status_now(void) {
  uint32_t status = kplus_port_read32(kOtbnStatus);
  return status == kOtbnIdle     ? kKplusOk
         : status == kOtbnLocked ? kKplusLocked
                                 : kKplusBusy;
}

static KPLUS_NOINLINE kplus_status_t wait_until_idle(void) {
  for (uint32_t polls = 0; polls < KPLUS_PORT_POLLS; ++polls) {
    kplus_status_t status = status_now();
    if (status != kKplusBusy) {
      kplus_port_write32(kOtbnIntrState,
                         1);  // No stale "done" for other drivers.
      return status;
    }
    kplus_port_wait();
  }
  return kKplusTimeout;
}

kplus_status_t kplus_otbn_command(uint32_t command) {
  kplus_port_write32(kOtbnCmd, command);
  return wait_until_idle();
}

kplus_status_t kplus_otbn_wipe(kplus_otbn_t *otbn) {
  if (!otbn->open) return kKplusBadSequence;
  kplus_status_t status = otbn->running ? wait_until_idle() : status_now();
  if (status == kKplusOk) status = kplus_otbn_command(kOtbnWipeDmem);
  otbn->running = NULL;
  otbn->constants = NULL;
  otbn->scratchpad = 0;
  otbn->wipe_owed = status != kKplusOk;
  if (otbn->wipe_owed) otbn->program = NULL;
  return status;
}

kplus_status_t kplus_otbn_fail(kplus_otbn_t *otbn, kplus_status_t status) {
  // A fault may have damaged the program. A wipe that fails is remembered.
  otbn->program = NULL;
  kplus_status_t wiped = kplus_otbn_wipe(otbn);
  (void)wiped;
  return status;
}

kplus_status_t kplus_otbn_ready(kplus_otbn_t *otbn) {
  return otbn->open && !otbn->running ? status_now() : kKplusBadSequence;
}

kplus_status_t kplus_otbn_open(kplus_otbn_t *otbn) {
  kplus_status_t status = status_now();
  *otbn = (kplus_otbn_t){.open = status == kKplusOk};
  return status;
}

kplus_status_t kplus_otbn_close(kplus_otbn_t *otbn) {
  KPLUS_TRY(kplus_otbn_wipe(otbn));
  otbn->open = false;
  return kKplusOk;
}

static kplus_status_t load(uint32_t memory,
                           const kplus_otbn_segment_t *segment) {
  kplus_port_write32(kOtbnLoadChecksum, 0);
  kplus_otbn_write(memory, segment->words, segment->count);
  return kplus_port_read32(kOtbnLoadChecksum) == segment->checksum
             ? kKplusOk
             : kKplusBadChecksum;
}

static kplus_status_t start(kplus_otbn_t *otbn, const kplus_otbn_entry_t *entry,
                            const kplus_otbn_input_t *inputs, size_t count) {
  const kplus_otbn_image_t *image = entry->image;
  KPLUS_TRY(kplus_otbn_ready(otbn));
  if (otbn->wipe_owed) KPLUS_TRY(kplus_otbn_wipe(otbn));
  if (otbn->program != image) KPLUS_TRY(load(kOtbnImem, &image->program));
  if (otbn->constants != image) {
    otbn->scratchpad = 0;
    KPLUS_TRY(load(kOtbnDmem, &image->constants));
  }
  otbn->program = otbn->constants = image;
  for (; count; --count, ++inputs) {
    if (inputs->count > kOtbnDmemBytes ||
        !kplus_otbn_fits(inputs->address, 4 * inputs->count)) {
      return kKplusBadArgument;
    }
    kplus_otbn_write(kOtbnDmem + inputs->address, inputs->words, inputs->count);
  }
  if (entry->mode)
    kplus_port_write32(kOtbnDmem + image->mode_address, entry->mode);
  kplus_port_write32(kOtbnCmd, kOtbnExecute);
  otbn->running = entry;
  return kKplusOk;
}

kplus_status_t kplus_otbn_start(kplus_otbn_t *otbn,
                                const kplus_otbn_entry_t *entry,
                                const kplus_otbn_input_t *inputs,
                                size_t count) {
  kplus_status_t status = start(otbn, entry, inputs, count);
  return status == kKplusOk ? status : kplus_otbn_fail(otbn, status);
}

static kplus_status_t finish(kplus_otbn_t *otbn,
                             const kplus_otbn_entry_t *entry, uint32_t address,
                             size_t count) {
  if (!entry || otbn->running != entry) return kKplusBadSequence;
  kplus_status_t status = wait_until_idle();
  otbn->running = NULL;
  otbn->err_bits = kplus_port_read32(kOtbnErrBits);
  if (status != kKplusOk) return status;
  if (otbn->err_bits) return kKplusOtbnError;
  if (kplus_port_read32(kOtbnInsnCnt) != entry->instructions)
    return kKplusBadInstructionCount;
  return count <= kOtbnDmemBytes && kplus_otbn_fits(address, 4 * count)
             ? kKplusOk
             : kKplusBadArgument;
}

kplus_status_t kplus_otbn_finish(kplus_otbn_t *otbn,
                                 const kplus_otbn_entry_t *entry,
                                 uint32_t address, uint32_t *out,
                                 size_t count) {
  kplus_status_t status = finish(otbn, entry, address, count);
  if (status != kKplusOk) {
    kplus_wipe(out, 4 * count);
    return kplus_otbn_fail(otbn, status);
  }
  if (count) kplus_otbn_read(kOtbnDmem + address, out, count);
  return status;
}
