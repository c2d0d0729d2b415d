// Saving and restoring the app that was in OTBN before kplus.

#include "otbn_bus.h"

static bool fits(const kplus_otbn_app_t *app) {
  return app->imem_bytes % 4 == 0 && app->imem_bytes <= kOtbnImemBytes &&
         kplus_otbn_fits(app->dmem_address, app->dmem_bytes);
}

// No checksum of another app is known, and Ibex is slow to compute one.
static uint32_t put_back(uint32_t address, const uint32_t *words,
                         uint32_t bytes) {
  uint32_t difference = 0;
  kplus_otbn_write(address, words, bytes / 4);
  for (uint32_t i = 0; i < bytes / 4; ++i) {
    difference |= kplus_port_read32(address + 4 * i) ^ words[i];
  }
  return difference;
}

kplus_status_t kplus_otbn_save(kplus_otbn_t *otbn,
                               const kplus_otbn_app_t *app) {
  // No failure here wipes DMEM, which is still the other app's.
  if (!fits(app)) return kKplusBadArgument;
  KPLUS_TRY(kplus_otbn_ready(otbn));
  if (otbn->program) return kKplusBadSequence;
  kplus_otbn_read(kOtbnImem, app->copy, app->imem_bytes / 4);
  kplus_otbn_read(kOtbnDmem + app->dmem_address,
                  app->copy + app->imem_bytes / 4, app->dmem_bytes / 4);
  return kKplusOk;
}

kplus_status_t kplus_otbn_restore(kplus_otbn_t *otbn,
                                  const kplus_otbn_app_t *app) {
  KPLUS_TRY(kplus_otbn_wipe(otbn));
  if (!fits(app)) return kKplusBadArgument;
  otbn->program = NULL;
  KPLUS_TRY(kplus_otbn_command(kOtbnWipeImem));
  if (put_back(kOtbnImem, app->copy, app->imem_bytes) |
      put_back(kOtbnDmem + app->dmem_address, app->copy + app->imem_bytes / 4,
               app->dmem_bytes)) {
    return kplus_otbn_fail(otbn, kKplusBadChecksum);
  }
  otbn->open = false;
  return kKplusOk;
}
