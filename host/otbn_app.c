// Saving and restoring the app that was in OTBN before kplus.

#include "otbn_handle.h"
#include "stack.h"

static bool empty(const kplus_otbn_app_t *app) {
  return !app->imem_bytes && !app->dmem_bytes;
}

static bool acceptable(const kplus_otbn_t *otbn, const kplus_otbn_app_t *app) {
  return otbn && app && (app->imem_bytes | app->dmem_bytes) % 4 == 0 &&
         app->imem_bytes <= kOtbnImemBytes &&
         kplus_otbn_fits(app->dmem_address, app->dmem_bytes / 4) &&
         (app->copy || empty(app));
}

// The app's data follows its code in the copy.
static uint32_t *data_copy(const kplus_otbn_app_t *app) {
  return app->copy + app->imem_bytes / 4;
}

// No checksum of another app is known, and Ibex is slow to compute one, so the
// words are read back.
static KPLUS_NOINLINE bool put_back(uint32_t address, const uint32_t *words,
                                    uint32_t bytes) {
  uint32_t difference = 0;
  kplus_otbn_write(address, words, bytes / 4);
  for (uint32_t i = 0; i < bytes / 4; ++i) {
    difference |= kplus_port_read32(address + 4 * i) ^ words[i];
  }
  return difference == 0;
}

KPLUS_COLD kplus_status_t kplus_otbn_save(kplus_otbn_t *otbn,
                                          const kplus_otbn_app_t *app) {
  if (!acceptable(otbn, app)) return kKplusBadArgument;
  if (otbn->open != kOtbnOpen) return kKplusBadSequence;
  if (empty(app)) return kKplusOk;
  if (otbn->used) return kKplusBadSequence;
  KPLUS_TRY(kplus_otbn_status());
  // An earlier handle has wiped the app's data, and a read of it would fault.
  if (app->dmem_bytes && kplus_port_read32(kOtbnLoadChecksum) == kOtbnVacated)
    return kKplusBadSequence;
  kplus_otbn_read(kOtbnImem, app->copy, app->imem_bytes / 4);
  kplus_otbn_read(kOtbnDmem + app->dmem_address, data_copy(app),
                  app->dmem_bytes / 4);
  return kplus_wipe_shallow_stack(kKplusOk);
}

KPLUS_COLD kplus_status_t kplus_otbn_restore(kplus_otbn_t *otbn,
                                             const kplus_otbn_app_t *app) {
  if (!acceptable(otbn, app)) return kKplusBadArgument;
  KPLUS_TRY(kplus_otbn_wipe(otbn));
  otbn->has_program = false;
  KPLUS_TRY(kplus_otbn_command(kOtbnWipeImem));
  kplus_port_write32(kOtbnLoadChecksum, kOtbnVacated);
  if (!empty(app) && !(put_back(kOtbnImem, app->copy, app->imem_bytes) &&
                       put_back(kOtbnDmem + app->dmem_address, data_copy(app),
                                app->dmem_bytes))) {
    kplus_status_t wiped = kplus_otbn_wipe(otbn);
    return kplus_wipe_shallow_stack(wiped == kKplusOk ? kKplusBadChecksum
                                                      : wiped);
  }
  otbn->open = 0;
  return kplus_wipe_shallow_stack(kKplusOk);
}
