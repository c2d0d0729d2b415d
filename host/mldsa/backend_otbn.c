// The arithmetic on OTBN: each operation is a run of the image `dilithium`. A
// prepared operand is the narrow one.

#include "../challenge_runs.h"
#include "../otbn_handle.h"
#include "kplus/images.h"
#include "session.h"

static bool transforming(const session_t *session) {
  return session->operation == kNtt || session->operation == kIntt;
}

static const kplus_otbn_entry_t *transform_entry(const session_t *session) {
  return session->operation == kNtt ? &kplus_entry_dilithium_ntt
                                    : &kplus_entry_dilithium_intt;
}

// For any operation but a transform.
static challenge_run_t challenge_run(const session_t *session) {
  static const uint8_t kRuns[] = {
      [kSecretChallenge] = kChallengeLoad,
      [kPublicChallenge] = kChallengeLoad,
      [kSmall] = kChallengeSmall,
      [kT0] = kChallengeT0,
      [kT1] = kChallengeT1,
  };
  bool paired = session->operation == kSmall && level_pairs(session->level);
  return paired ? kChallengePaired : (challenge_run_t)kRuns[session->operation];
}

static kplus_status_t otbn_backend_start(session_t *session) {
  if (!session->otbn) return kKplusBadArgument;
  if (transforming(session)) {
    const kplus_otbn_input_t input = {
        KPLUS_DILITHIUM_POLY_A, (const uint32_t *)session->operand, KPLUS_N};
    KPLUS_TRY(
        kplus_otbn_launch(session->otbn, transform_entry(session), &input, 1,
                          session->otbn_used ? kRunContinues : kRunBegins));
  } else {
    KPLUS_TRY(kplus_challenge_launch(session->otbn, challenge_run(session),
                                     &session->operand->narrow));
  }
  session->otbn_used = true;
  return kKplusOk;
}

static kplus_status_t otbn_backend_finish(session_t *session, slot_t *out) {
  if (!transforming(session))
    return kplus_challenge_collect(session->otbn, challenge_run(session),
                                   (uint32_t *)out);
  return kplus_otbn_collect(session->otbn, transform_entry(session),
                            KPLUS_DILITHIUM_POLY_A, (uint32_t *)out, KPLUS_N);
}

static kplus_status_t otbn_backend_close(session_t *session) {
  return session->otbn_used ? kplus_otbn_wipe(session->otbn) : kKplusOk;
}

const kplus_mldsa_backend_t kplus_mldsa_on_otbn = {
    .start = otbn_backend_start,
    .finish = otbn_backend_finish,
    .close = otbn_backend_close,
};
