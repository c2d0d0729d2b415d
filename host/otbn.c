// The handle: what it has in OTBN, and whether that is still there.
//
// With no globals, handles learn of each other through the hardware. Each
// leaves its own mark in LOAD_CHECKSUM, which any access to IMEM or DMEM
// changes. It also leaves kOtbnDone clear, which any command sets.

#include "otbn_handle.h"
#include "stack.h"

// Two handles that exist at once have different addresses. A mark is even, so
// it is never kOtbnVacated.
static uint32_t mark(const kplus_otbn_t *otbn) {
  return (uint32_t)(uintptr_t)otbn ^ (kOtbnVacated - 1);
}

void kplus_otbn_mark(const kplus_otbn_t *otbn) {
  kplus_port_write32(kOtbnLoadChecksum, mark(otbn));
}

static bool marked(const kplus_otbn_t *otbn) {
  return kplus_port_read32(kOtbnLoadChecksum) == mark(otbn);
}

// Whether OTBN is as this handle left it. If not, the handle forgets what it
// had there.
static bool undisturbed(kplus_otbn_t *otbn) {
  if (marked(otbn) &&
      (otbn->running || !(kplus_port_read32(kOtbnIntrState) & kOtbnDone))) {
    return true;
  }
  otbn->interrupted |= otbn->has_constants;
  otbn->has_program = otbn->has_constants = false;
  otbn->running = NULL;
  return false;
}

KPLUS_COLD kplus_status_t kplus_otbn_open(kplus_otbn_t *otbn) {
  if (!otbn) return kKplusBadArgument;
  KPLUS_TRY(kplus_otbn_status());
  // A handle that is opened again still answers for what it wrote before.
  bool used = marked(otbn);
  *otbn = (kplus_otbn_t){.open = kOtbnOpen, .used = used, .dirty = used};
  return kKplusOk;
}

KPLUS_COLD kplus_status_t kplus_otbn_wipe(kplus_otbn_t *otbn) {
  if (!otbn) return kKplusBadArgument;
  if (otbn->open != kOtbnOpen) return kKplusBadSequence;
  undisturbed(otbn);
  kplus_status_t status =
      otbn->running ? kplus_otbn_wait() : kplus_otbn_status();
  otbn->running = NULL;
  otbn->kept = NULL;
  otbn->has_constants = otbn->interrupted = false;
  if (status == kKplusOk) {
    otbn->used = true;
    status = kplus_otbn_command(kOtbnWipeDmem);
  }
  if (status != kKplusOk) {
    otbn->has_program = false;
    return status;
  }
  otbn->dirty = false;
  kplus_port_write32(kOtbnLoadChecksum,
                     otbn->has_program ? mark(otbn) : kOtbnVacated);
  return kKplusOk;
}

kplus_status_t kplus_otbn_close(kplus_otbn_t *otbn) {
  KPLUS_TRY(kplus_otbn_wipe(otbn));
  kplus_port_write32(kOtbnLoadChecksum, kOtbnVacated);
  otbn->open = 0;
  return kKplusOk;
}

KPLUS_COLD KPLUS_NOINLINE kplus_status_t
kplus_otbn_fail(kplus_otbn_t *otbn, kplus_status_t status) {
  if (otbn->open != kOtbnOpen) return status;
  otbn->has_program = false;  // A fault may have damaged it.
  if (otbn->dirty && undisturbed(otbn)) {
    kplus_status_t wiped = kplus_otbn_wipe(otbn);
    (void)wiped;  // If it fails, the handle stays dirty.
  }
  otbn->kept = NULL;
  otbn->interrupted = false;
  return status;
}

static bool load(uint32_t memory, const kplus_otbn_segment_t *segment) {
  kplus_port_write32(kOtbnLoadChecksum, 0);
  kplus_otbn_write(memory, segment->words, segment->count);
  return kplus_port_read32(kOtbnLoadChecksum) == segment->checksum;
}

// Loads whatever of `image` is not resident.
static kplus_status_t make_resident(kplus_otbn_t *otbn,
                                    const kplus_otbn_image_t *image) {
  // The wipe that a failure had to put off.
  if (otbn->dirty && !otbn->has_constants)
    KPLUS_TRY(kplus_otbn_command(kOtbnWipeDmem));
  if (otbn->image != image) {
    otbn->image = image;
    otbn->kept = NULL;
    otbn->has_program = otbn->has_constants = otbn->interrupted = false;
  }
  otbn->used = otbn->dirty = true;
  if ((!otbn->has_program && !load(kOtbnImem, &image->program)) ||
      (!otbn->has_constants && !load(kOtbnDmem, &image->constants))) {
    otbn->has_program = false;
    KPLUS_TRY(kplus_otbn_wipe(otbn));
    return kKplusBadChecksum;
  }
  otbn->has_program = otbn->has_constants = true;
  return kKplusOk;
}

KPLUS_COLD KPLUS_NOINLINE kplus_status_t
kplus_otbn_claim(kplus_otbn_t *otbn, const kplus_otbn_entry_t *entry,
                 otbn_sequence_t sequence) {
  if (otbn->open != kOtbnOpen) return kKplusBadSequence;
  undisturbed(otbn);
  if (otbn->running || (sequence == kRunContinues && otbn->interrupted))
    return kplus_otbn_fail(otbn, kKplusBadSequence);
  KPLUS_TRY(kplus_otbn_status());
  KPLUS_TRY(make_resident(otbn, entry->image));
  if (sequence == kRunBegins) otbn->interrupted = false;
  return kKplusOk;
}

void kplus_otbn_execute(kplus_otbn_t *otbn, const kplus_otbn_entry_t *entry) {
  if (entry->mode)
    kplus_port_write32(kOtbnDmem + entry->image->mode_address, entry->mode);
  kplus_port_write32(kOtbnCmd, kOtbnExecute);
  kplus_otbn_mark(otbn);
  otbn->running = entry;
}

KPLUS_NOINLINE kplus_status_t kplus_otbn_launch(
    kplus_otbn_t *otbn, const kplus_otbn_entry_t *entry,
    const kplus_otbn_input_t *inputs, size_t count, otbn_sequence_t sequence) {
  KPLUS_TRY(kplus_otbn_claim(otbn, entry, sequence));
  for (; count; --count, ++inputs)
    kplus_otbn_write(kOtbnDmem + inputs->address, inputs->words, inputs->count);
  kplus_otbn_execute(otbn, entry);
  return kKplusOk;
}

static kplus_status_t await_run(kplus_otbn_t *otbn,
                                const kplus_otbn_entry_t *entry) {
  if (otbn->open != kOtbnOpen || otbn->running != entry || !undisturbed(otbn))
    return kKplusBadSequence;
  kplus_status_t status = kplus_otbn_wait();
  otbn->running = NULL;
  otbn->err_bits = kplus_port_read32(kOtbnErrBits);
  if (status != kKplusOk) return status;
  if (otbn->err_bits) return kKplusOtbnError;
  return kplus_port_read32(kOtbnInsnCnt) == entry->instructions
             ? kKplusOk
             : kKplusBadInstructionCount;
}

KPLUS_COLD KPLUS_NOINLINE kplus_status_t
kplus_otbn_collect(kplus_otbn_t *otbn, const kplus_otbn_entry_t *entry,
                   uint32_t address, uint32_t *out, size_t count) {
  kplus_status_t status = await_run(otbn, entry);
  if (status != kKplusOk) {
    kplus_wipe(out, 4 * count);
    return kplus_otbn_fail(otbn, status);
  }
  if (count) {
    kplus_otbn_read(kOtbnDmem + address, out, count);
    kplus_otbn_mark(otbn);
  }
  return kKplusOk;
}

kplus_status_t kplus_otbn_step(kplus_otbn_t *otbn,
                               const kplus_otbn_entry_t *entry) {
  KPLUS_TRY(kplus_otbn_launch(otbn, entry, NULL, 0, kRunContinues));
  return kplus_otbn_collect(otbn, entry, 0, NULL, 0);
}

kplus_status_t kplus_otbn_start(kplus_otbn_t *otbn,
                                const kplus_otbn_entry_t *entry,
                                const kplus_otbn_input_t *inputs,
                                size_t count) {
  if (!otbn || !entry || kplus_missing(inputs, count)) return kKplusBadArgument;
  for (size_t i = 0; i < count; ++i) {
    if (kplus_missing(inputs[i].words, inputs[i].count) ||
        !kplus_otbn_fits(inputs[i].address, inputs[i].count)) {
      return kKplusBadArgument;
    }
  }
  // Any mode of an image may read what another has left.
  bool continues = entry->mode && otbn->image == entry->image;
  return kplus_wipe_shallow_stack(kplus_otbn_launch(
      otbn, entry, inputs, count, continues ? kRunContinues : kRunBegins));
}

kplus_status_t kplus_otbn_finish(kplus_otbn_t *otbn,
                                 const kplus_otbn_entry_t *entry,
                                 uint32_t address, uint32_t *out,
                                 size_t count) {
  if (kplus_missing(out, count) || !kplus_otbn_fits(address, count))
    return kKplusBadArgument;
  if (!otbn || !entry) return kplus_zeroed(kKplusBadArgument, out, 4 * count);
  return kplus_wipe_shallow_stack(
      kplus_otbn_collect(otbn, entry, address, out, count));
}
