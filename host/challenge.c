// Products with a challenge.

#include "narrow.h"
#include "operands.h"

static const struct kind {
  const kplus_otbn_entry_t *entry;
  int32_t low, high;
  uint32_t offset;
} kKinds[] = {
    [kKplusSmall] = {&kplus_entry_dilithium_small, -KPLUS_SMALL_BOUND,
                     KPLUS_SMALL_BOUND, KPLUS_NARROW_OFFSET},
    [kKplusPaired] = {&kplus_entry_dilithium_paired, -KPLUS_PAIRED_BOUND,
                      KPLUS_PAIRED_BOUND, KPLUS_PAIRED_OFFSET},
    [kKplusT0] = {&kplus_entry_dilithium_t0, -KPLUS_NARROW_OFFSET,
                  KPLUS_NARROW_OFFSET - 1, KPLUS_NARROW_OFFSET},
    [kKplusT1] = {&kplus_entry_dilithium_t1, 0, KPLUS_T1_BOUND - 1, 0},
};

static bool known(kplus_operand_t kind) { return (unsigned)kind <= kKplusT1; }

static size_t polynomials(kplus_operand_t kind) {
  return kind == kKplusPaired ? 2 : 1;
}

// A second polynomial goes into each lane's upper byte.
static KPLUS_NOINLINE kplus_status_t start(kplus_otbn_t *otbn,
                                           const struct kind *kind,
                                           const kplus_signed_poly_t *in,
                                           size_t count,
                                           otbn_sequence_t sequence) {
  uint32_t narrow[kNarrowWords];
  const kplus_otbn_input_t input = {KPLUS_DILITHIUM_POLY_A, narrow,
                                    kNarrowWords};
  narrow_pack(narrow, (const kplus_word_t *)in->coefficients, kind->offset);
  for (size_t i = 0; count == 2 && i < kNarrowWords; ++i) {
    const int32_t *low = in[1].coefficients + narrow_low(i);
    narrow[i] += ((uint32_t)low[0] << 8) + ((uint32_t)low[8] << 24);
  }
  kplus_status_t status =
      kplus_otbn_launch(otbn, kind->entry, &input, 1, sequence);
  for (size_t i = 0; status == kKplusOk && i < count; ++i) {
    status = kplus_check_range(otbn, in[i].coefficients, kind->low, kind->high);
  }
  return status;
}

static KPLUS_NOINLINE kplus_status_t load(kplus_otbn_t *otbn,
                                          const kplus_signed_poly_t *c) {
  static const struct kind kChallenge = {&kplus_entry_dilithium_challenge, -1,
                                         1, KPLUS_NARROW_OFFSET};
  KPLUS_TRY(start(otbn, &kChallenge, c, 1, kRunBegins));
  uint32_t weight = 0;
  for (size_t i = 0; i < KPLUS_N; ++i) weight += c->coefficients[i] & 1;
  // The caller is told, and a valid challenge always passes.
  if (kplus_declassified(weight > KPLUS_CHALLENGE_WEIGHT)) {
    return kplus_otbn_fail(otbn, kKplusOutOfRange);
  }
  otbn->scratchpad = kHoldsChallenge;
  return kplus_otbn_collect(otbn, kChallenge.entry, 0, NULL, 0);
}

kplus_status_t kplus_challenge_load(kplus_otbn_t *otbn,
                                    const kplus_signed_poly_t *c) {
  if (!otbn || !c) return kKplusBadArgument;
  return kplus_wipe_deep_stack(load(otbn, c));
}

kplus_status_t kplus_challenge_mul_start(kplus_otbn_t *otbn,
                                         kplus_operand_t kind,
                                         const kplus_signed_poly_t *in) {
  if (!otbn || !known(kind) || !in) return kKplusBadArgument;
  if (otbn->scratchpad < kHoldsChallenge)
    return kplus_otbn_fail(otbn, kKplusBadSequence);
  if (kind == kKplusT1 && otbn->scratchpad != kHoldsChallengeSums) {
    KPLUS_TRY(kplus_otbn_step(otbn, &kplus_entry_dilithium_t1_prepare));
    otbn->scratchpad = kHoldsChallengeSums;
  }
  return kplus_wipe_deep_stack(
      start(otbn, &kKinds[kind], in, polynomials(kind), kRunContinues));
}

static KPLUS_NOINLINE kplus_status_t finish(kplus_otbn_t *otbn,
                                            kplus_operand_t kind,
                                            kplus_signed_poly_t *out) {
  uint32_t *words = (uint32_t *)out->coefficients;
  bool wide = kind == kKplusT0 || kind == kKplusT1;
  KPLUS_TRY(
      kplus_otbn_collect(otbn, kKinds[kind].entry,
                         wide ? KPLUS_DILITHIUM_POLY_B : KPLUS_DILITHIUM_POLY_A,
                         words, wide ? KPLUS_N : kNarrowWords));
  if (wide) {
    for (size_t i = 0; i < KPLUS_N; ++i) words[i] -= KPLUS_WIDE_OFFSET;
  } else if (kind == kKplusSmall) {
    narrow_unpack(words, words, 0, 0xffff, KPLUS_NARROW_OFFSET);
  } else {
    narrow_unpack((uint32_t *)out[1].coefficients, words, 8, 0xff,
                  KPLUS_PAIRED_OFFSET >> 8);
    narrow_unpack(words, words, 0, 0xff, KPLUS_PAIRED_OFFSET >> 8);
  }
  return kKplusOk;
}

kplus_status_t kplus_challenge_mul_finish(kplus_otbn_t *otbn,
                                          kplus_operand_t kind,
                                          kplus_signed_poly_t *out) {
  kplus_status_t status =
      otbn && known(kind) && out ? finish(otbn, kind, out) : kKplusBadArgument;
  if (status != kKplusOk) kplus_wipe(out, polynomials(kind) * sizeof *out);
  return kplus_wipe_shallow_stack(status);
}

kplus_status_t kplus_challenge_mul(kplus_otbn_t *otbn, kplus_operand_t kind,
                                   const kplus_signed_poly_t *in,
                                   kplus_signed_poly_t *out) {
  if (!out) return kKplusBadArgument;
  kplus_status_t status = kplus_challenge_mul_start(otbn, kind, in);
  return status == kKplusOk
             ? kplus_challenge_mul_finish(otbn, kind, out)
             : kplus_zeroed(status, out, polynomials(kind) * sizeof *out);
}
