// Full products.

#include "operands.h"
#include "strided.h"

#define MULTIPLIER(name, NAME, strided)                                  \
  const kplus_multiplier_t kplus_##name = {                              \
      &kplus_entry_##name, KPLUS_##NAME##_POLY_A, KPLUS_##NAME##_POLY_B, \
      KPLUS_##NAME##_POLY_RESULT, strided}

MULTIPLIER(polymul_t32_strided, POLYMUL_T32_STRIDED, true);
MULTIPLIER(polymul_t32, POLYMUL_T32, false);
MULTIPLIER(polymul_t8, POLYMUL_T8, false);
MULTIPLIER(polymul_ntt, POLYMUL_NTT, false);
MULTIPLIER(polymul_ntt_truncated, POLYMUL_NTT_TRUNCATED, false);
MULTIPLIER(rsa_baseline, RSA_BASELINE, false);

KPLUS_INLINE void write_factor(const kplus_multiplier_t *method,
                               uint32_t address, const kplus_poly_t *factor) {
  if (method->strided) {
    kplus_write_strided(kOtbnDmem + address, factor);
  } else {
    kplus_otbn_write(kOtbnDmem + address, factor->coefficients, KPLUS_N);
  }
}

kplus_status_t kplus_poly_mul_start(kplus_otbn_t *otbn,
                                    const kplus_multiplier_t *method,
                                    const kplus_poly_t *a,
                                    const kplus_poly_t *b) {
  if (!otbn || !method || !a || !b) return kKplusBadArgument;
  KPLUS_TRY(kplus_otbn_claim(otbn, method->entry, kRunBegins));
  write_factor(method, method->a, a);
  write_factor(method, method->b, b);
  kplus_otbn_execute(otbn, method->entry);
  kplus_status_t status = kplus_check_range(otbn, a, 0, KPLUS_Q - 1);
  if (status == kKplusOk) status = kplus_check_range(otbn, b, 0, KPLUS_Q - 1);
  return kplus_wipe_shallow_stack(status);
}

kplus_status_t kplus_poly_mul_finish(kplus_otbn_t *otbn,
                                     const kplus_multiplier_t *method,
                                     kplus_poly_t *out) {
  kplus_status_t status =
      otbn && method && out
          ? kplus_otbn_collect(otbn, method->entry, 0, NULL, 0)
          : kKplusBadArgument;
  if (status != kKplusOk) return kplus_zeroed(status, out, sizeof *out);
  if (method->strided) {
    kplus_read_strided(kOtbnDmem + method->result, out);
  } else {
    kplus_otbn_read(kOtbnDmem + method->result, out->coefficients, KPLUS_N);
  }
  kplus_otbn_mark(otbn);
  return kplus_wipe_shallow_stack(kKplusOk);
}

kplus_status_t kplus_poly_mul(kplus_otbn_t *otbn,
                              const kplus_multiplier_t *method,
                              const kplus_poly_t *a, const kplus_poly_t *b,
                              kplus_poly_t *out) {
  if (!out) return kKplusBadArgument;
  kplus_status_t status = kplus_poly_mul_start(otbn, method, a, b);
  return status == kKplusOk ? kplus_poly_mul_finish(otbn, method, out)
                            : kplus_zeroed(status, out, sizeof *out);
}
