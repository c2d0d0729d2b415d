// While OTBN holds a transformed challenge, the handle's `kept` is the entry of
// the load. It is that of t1_prepare once OTBN also holds the correction that
// products with t1 need.

#include "challenge_runs.h"

#include "kplus/images.h"
#include "otbn_handle.h"

static const struct run {
  const kplus_otbn_entry_t *entry;
  uint16_t product_address, product_words;
} kRuns[] = {
    [kChallengeSmall] = {&kplus_entry_dilithium_small, KPLUS_DILITHIUM_POLY_A,
                         kNarrowWords},
    [kChallengePaired] = {&kplus_entry_dilithium_paired, KPLUS_DILITHIUM_POLY_A,
                          kNarrowWords},
    [kChallengeT0] = {&kplus_entry_dilithium_t0, KPLUS_DILITHIUM_POLY_B,
                      KPLUS_N},
    [kChallengeT1] = {&kplus_entry_dilithium_t1, KPLUS_DILITHIUM_POLY_B,
                      KPLUS_N},
    [kChallengeLoad] = {&kplus_entry_dilithium_challenge, 0, 0},
};

kplus_status_t kplus_challenge_launch(kplus_otbn_t *otbn, challenge_run_t run,
                                      const narrow_poly_t *in) {
  const kplus_otbn_entry_t *load = kRuns[kChallengeLoad].entry,
                           *t1_prepare = &kplus_entry_dilithium_t1_prepare;
  const kplus_otbn_input_t input = {KPLUS_DILITHIUM_POLY_A, in->words,
                                    kNarrowWords};
  if (run == kChallengeLoad) {
    KPLUS_TRY(kplus_otbn_launch(otbn, load, &input, 1, kRunBegins));
    otbn->kept = load;
    return kKplusOk;
  }
  if (otbn->kept != load && otbn->kept != t1_prepare)
    return kplus_otbn_fail(otbn, kKplusBadSequence);
  if (run == kChallengeT1 && otbn->kept != t1_prepare) {
    KPLUS_TRY(kplus_otbn_step(otbn, t1_prepare));
    otbn->kept = t1_prepare;
  }
  return kplus_otbn_launch(otbn, kRuns[run].entry, &input, 1, kRunContinues);
}

kplus_status_t kplus_challenge_collect(kplus_otbn_t *otbn, challenge_run_t run,
                                       uint32_t *product) {
  const struct run *row = &kRuns[run];
  size_t words = row->product_words;
  if (!product) words = 0;
  return kplus_otbn_collect(otbn, row->entry, row->product_address, product,
                            words);
}
