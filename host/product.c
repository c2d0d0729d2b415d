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

kplus_status_t kplus_poly_mul_start(kplus_otbn_t *otbn,
                                    const kplus_multiplier_t *method,
                                    const kplus_poly_t *a,
                                    const kplus_poly_t *b) {
  if (!otbn || !method || !a || !b) return kKplusBadArgument;
  if (method->strided) return kplus_strided_start(otbn, method, a, b);
  const kplus_otbn_input_t inputs[] = {kplus_operand_at(method->a, a),
                                       kplus_operand_at(method->b, b)};
  return kplus_start_reduced(otbn, method->entry, inputs, 2, kRunBegins);
}

kplus_status_t kplus_poly_mul_finish(kplus_otbn_t *otbn,
                                     const kplus_multiplier_t *method,
                                     kplus_poly_t *out) {
  if (!otbn || !method || !out)
    return kplus_zeroed(kKplusBadArgument, out, sizeof *out);
  if (method->strided) return kplus_strided_finish(otbn, method, out);
  return kplus_otbn_finish(otbn, method->entry, method->result, (uint32_t *)out,
                           KPLUS_N);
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
