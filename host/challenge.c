// The public products with a challenge: they check their operands, and convert
// to and from the kernels' layouts.

#include "challenge_runs.h"
#include "operands.h"

// The range of each kind of operand, ends included, and its lanes' offset.
static const struct kind {
  int32_t low, high;
  uint32_t offset;
} kKinds[] = {
    [kKplusSmall] = {-KPLUS_SMALL_BOUND, KPLUS_SMALL_BOUND,
                     KPLUS_NARROW_OFFSET},
    [kKplusPaired] = {-KPLUS_PAIRED_BOUND, KPLUS_PAIRED_BOUND,
                      KPLUS_PAIRED_OFFSET},
    [kKplusT0] = {-KPLUS_NARROW_OFFSET, KPLUS_NARROW_OFFSET - 1,
                  KPLUS_NARROW_OFFSET},
    [kKplusT1] = {0, KPLUS_T1_BOUND - 1, 0},
};

static bool known(kplus_operand_t kind) { return (unsigned)kind <= kKplusT1; }

static size_t polynomials(kplus_operand_t kind) {
  return kind == kKplusPaired ? 2 : 1;
}

static KPLUS_NOINLINE kplus_status_t load(kplus_otbn_t *otbn,
                                          const kplus_signed_poly_t *c) {
  narrow_poly_t narrow;
  narrow_pack(&narrow, (const kplus_word_t *)c->coefficients,
              KPLUS_NARROW_OFFSET);
  KPLUS_TRY(kplus_challenge_launch(otbn, kChallengeLoad, &narrow));
  KPLUS_TRY(kplus_check_range(otbn, c->coefficients, -1, 1));
  uint32_t weight = 0;
  for (size_t i = 0; i < KPLUS_N; ++i) weight += c->coefficients[i] & 1;
  // The caller is told, and a valid challenge always passes.
  if (kplus_declassified(weight > KPLUS_CHALLENGE_WEIGHT)) {
    return kplus_otbn_fail(otbn, kKplusOutOfRange);
  }
  return kplus_challenge_collect(otbn, kChallengeLoad, NULL);
}

kplus_status_t kplus_challenge_load(kplus_otbn_t *otbn,
                                    const kplus_signed_poly_t *c) {
  if (!otbn || !c) return kKplusBadArgument;
  return kplus_wipe_deep_stack(load(otbn, c));
}

static KPLUS_NOINLINE kplus_status_t start(kplus_otbn_t *otbn,
                                           kplus_operand_t kind,
                                           const kplus_signed_poly_t *in) {
  narrow_poly_t narrow;
  narrow_pack(&narrow, (const kplus_word_t *)in->coefficients,
              kKinds[kind].offset);
  for (size_t i = 0; kind == kKplusPaired && i < kNarrowWords; ++i) {
    const int32_t *low = in[1].coefficients + narrow_low(i);
    narrow.words[i] += ((uint32_t)low[0] << 8) + ((uint32_t)low[8] << 24);
  }
  KPLUS_TRY(kplus_challenge_launch(otbn, (challenge_run_t)kind, &narrow));
  for (size_t i = 0; i < polynomials(kind); ++i) {
    KPLUS_TRY(kplus_check_range(otbn, in[i].coefficients, kKinds[kind].low,
                                kKinds[kind].high));
  }
  return kKplusOk;
}

kplus_status_t kplus_challenge_mul_start(kplus_otbn_t *otbn,
                                         kplus_operand_t kind,
                                         const kplus_signed_poly_t *in) {
  if (!otbn || !known(kind) || !in) return kKplusBadArgument;
  return kplus_wipe_deep_stack(start(otbn, kind, in));
}

static KPLUS_NOINLINE kplus_status_t finish(kplus_otbn_t *otbn,
                                            kplus_operand_t kind,
                                            kplus_signed_poly_t *out) {
  uint32_t *words = (uint32_t *)out->coefficients;
  const narrow_poly_t *narrow = (const narrow_poly_t *)words;
  KPLUS_TRY(kplus_challenge_collect(otbn, (challenge_run_t)kind, words));
  if (kind == kKplusT0 || kind == kKplusT1) {
    for (size_t i = 0; i < KPLUS_N; ++i) words[i] -= KPLUS_WIDE_OFFSET;
  } else if (kind == kKplusSmall) {
    narrow_unpack(words, narrow, 0, 0xffff, KPLUS_NARROW_OFFSET);
  } else {
    narrow_unpack((uint32_t *)out[1].coefficients, narrow, 8, 0xff,
                  KPLUS_PAIRED_OFFSET >> 8);
    narrow_unpack(words, narrow, 0, 0xff, KPLUS_PAIRED_OFFSET >> 8);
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
