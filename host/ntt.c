// FIPS 204's transforms, and sums of pointwise products.

#include "operands.h"

static kplus_status_t start_transform(kplus_otbn_t *otbn,
                                      const kplus_otbn_entry_t *entry,
                                      const void *in) {
  const kplus_otbn_input_t input = kplus_operand_at(KPLUS_DILITHIUM_POLY_A, in);
  return kplus_start_reduced(otbn, entry, &input, 1, kRunAlone);
}

static kplus_status_t finish(kplus_otbn_t *otbn,
                             const kplus_otbn_entry_t *entry, void *out) {
  return kplus_otbn_finish(otbn, entry, KPLUS_DILITHIUM_POLY_A, out, KPLUS_N);
}

kplus_status_t kplus_ntt_start(kplus_otbn_t *otbn, const kplus_poly_t *in) {
  return start_transform(otbn, &kplus_entry_dilithium_ntt, in);
}

kplus_status_t kplus_ntt_finish(kplus_otbn_t *otbn, kplus_ntt_poly_t *out) {
  return finish(otbn, &kplus_entry_dilithium_ntt, out);
}

kplus_status_t kplus_ntt(kplus_otbn_t *otbn, const kplus_poly_t *in,
                         kplus_ntt_poly_t *out) {
  if (!out) return kKplusBadArgument;
  kplus_status_t status = kplus_ntt_start(otbn, in);
  return status == kKplusOk ? kplus_ntt_finish(otbn, out)
                            : kplus_zeroed(status, out, sizeof *out);
}

kplus_status_t kplus_intt_start(kplus_otbn_t *otbn,
                                const kplus_ntt_poly_t *in) {
  return start_transform(otbn, &kplus_entry_dilithium_intt, in);
}

kplus_status_t kplus_intt_finish(kplus_otbn_t *otbn, kplus_poly_t *out) {
  return finish(otbn, &kplus_entry_dilithium_intt, out);
}

kplus_status_t kplus_intt(kplus_otbn_t *otbn, const kplus_ntt_poly_t *in,
                          kplus_poly_t *out) {
  if (!out) return kKplusBadArgument;
  kplus_status_t status = kplus_intt_start(otbn, in);
  return status == kKplusOk ? kplus_intt_finish(otbn, out)
                            : kplus_zeroed(status, out, sizeof *out);
}

// While OTBN holds a sum, the handle's `kept` is the entry that began it, and
// `kept_runs` counts its terms.
static uint32_t terms(const kplus_otbn_t *otbn) {
  return otbn->kept == &kplus_entry_dilithium_mac_first ? otbn->kept_runs : 0;
}

static const kplus_otbn_entry_t *mac_entry(uint32_t term) {
  return term == 1 ? &kplus_entry_dilithium_mac_first
                   : &kplus_entry_dilithium_mac_next;
}

kplus_status_t kplus_mac_start(kplus_otbn_t *otbn, const kplus_ntt_poly_t *a,
                               const kplus_ntt_poly_t *b) {
  if (!otbn || !a || !b) return kKplusBadArgument;
  const kplus_otbn_input_t inputs[] = {
      kplus_operand_at(KPLUS_DILITHIUM_POLY_A, a),
      kplus_operand_at(KPLUS_DILITHIUM_POLY_B, b)};
  uint32_t term = terms(otbn) + 1;
  if (term > KPLUS_MAC_TERMS) return kplus_otbn_fail(otbn, kKplusBadSequence);
  KPLUS_TRY(kplus_start_reduced(otbn, mac_entry(term), inputs, 2,
                                term == 1 ? kRunBegins : kRunContinues));
  otbn->kept = &kplus_entry_dilithium_mac_first;
  otbn->kept_runs = (uint8_t)term;
  return kKplusOk;
}

kplus_status_t kplus_mac_finish(kplus_otbn_t *otbn) {
  if (!otbn) return kKplusBadArgument;
  return kplus_otbn_finish(otbn, mac_entry(terms(otbn)), 0, NULL, 0);
}

kplus_status_t kplus_mac(kplus_otbn_t *otbn, const kplus_ntt_poly_t *a,
                         const kplus_ntt_poly_t *b) {
  KPLUS_TRY(kplus_mac_start(otbn, a, b));
  return kplus_mac_finish(otbn);
}

kplus_status_t kplus_sum_start(kplus_otbn_t *otbn) {
  if (!otbn) return kKplusBadArgument;
  if (!terms(otbn)) return kplus_otbn_fail(otbn, kKplusBadSequence);
  KPLUS_TRY(kplus_otbn_launch(otbn, &kplus_entry_dilithium_mac_finish, NULL, 0,
                              kRunContinues));
  otbn->kept = NULL;
  return kKplusOk;
}

kplus_status_t kplus_sum_finish(kplus_otbn_t *otbn, kplus_poly_t *out) {
  return finish(otbn, &kplus_entry_dilithium_mac_finish, out);
}

kplus_status_t kplus_sum(kplus_otbn_t *otbn, kplus_poly_t *out) {
  if (!out) return kKplusBadArgument;
  kplus_status_t status = kplus_sum_start(otbn);
  return status == kKplusOk ? kplus_sum_finish(otbn, out)
                            : kplus_zeroed(status, out, sizeof *out);
}
