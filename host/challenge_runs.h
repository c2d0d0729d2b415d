// The runs of the image `dilithium` that multiply by a challenge c: which entry
// each is, where its data lies in DMEM, and what must have run before it.
//
// These trust their operands, and leave the wipe of the stack to the public
// call. A launch starts a run, and the matching collect waits for it.

#ifndef KPLUS_HOST_CHALLENGE_RUNS_H_
#define KPLUS_HOST_CHALLENGE_RUNS_H_

#include "kplus/poly.h"
#include "narrow.h"

// The load transforms c, and keeps it in OTBN. Each other run multiplies the c
// that is kept by an operand, and has the value of that kplus_operand_t.
//
//   Run               Offset in the input's lanes  Product
//   kChallengeSmall   KPLUS_NARROW_OFFSET          narrow_poly_t, same offset
//   kChallengePaired  KPLUS_PAIRED_OFFSET          narrow_poly_t, same offset
//   kChallengeT0      KPLUS_NARROW_OFFSET          wide_poly_t
//   kChallengeT1      0                            wide_poly_t
//   kChallengeLoad    KPLUS_NARROW_OFFSET          None
typedef enum challenge_run {
  kChallengeSmall = kKplusSmall,
  kChallengePaired = kKplusPaired,
  kChallengeT0 = kKplusT0,
  kChallengeT1 = kKplusT1,
  kChallengeLoad,
} challenge_run_t;

// A product fails with kKplusBadSequence if no c is kept.
kplus_status_t kplus_challenge_launch(kplus_otbn_t *otbn, challenge_run_t run,
                                      const narrow_poly_t *in);

// Reads the product's words, unless `product` is NULL.
kplus_status_t kplus_challenge_collect(kplus_otbn_t *otbn, challenge_run_t run,
                                       uint32_t *product);

#endif  // KPLUS_HOST_CHALLENGE_RUNS_H_
