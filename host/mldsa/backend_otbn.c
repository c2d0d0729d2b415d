// The arithmetic on OTBN: each operation is a run of the image `dilithium`.

#include "../narrow.h"
#include "../otbn_handle.h"
#include "kplus/images.h"
#include "session.h"

static const struct run {
  const kplus_otbn_entry_t *entry;
  uint16_t input_words, output_words, output;
} kRuns[] = {
    [kNtt] = {&kplus_entry_dilithium_ntt, KPLUS_N, KPLUS_N,
              KPLUS_DILITHIUM_POLY_A},
    [kIntt] = {&kplus_entry_dilithium_intt, KPLUS_N, KPLUS_N,
               KPLUS_DILITHIUM_POLY_A},
    [kSecretChallenge] = {&kplus_entry_dilithium_challenge, kNarrowWords, 0, 0},
    [kPublicChallenge] = {&kplus_entry_dilithium_challenge, kNarrowWords, 0, 0},
    [kSmall] = {&kplus_entry_dilithium_small, kNarrowWords, kNarrowWords,
                KPLUS_DILITHIUM_POLY_A},
    [kT0] = {&kplus_entry_dilithium_t0, kNarrowWords, KPLUS_N,
             KPLUS_DILITHIUM_POLY_B},
    [kT1] = {&kplus_entry_dilithium_t1, kNarrowWords, KPLUS_N,
             KPLUS_DILITHIUM_POLY_B},
};

static const kplus_otbn_entry_t *entry(const session_t *session) {
  bool paired =
      session->operation == kSmall && session->level->eta == KPLUS_PAIRED_BOUND;
  return paired ? &kplus_entry_dilithium_paired
                : kRuns[session->operation].entry;
}

static kplus_status_t start(session_t *session) {
  const kplus_otbn_input_t input = {KPLUS_DILITHIUM_POLY_A, session->operand,
                                    kRuns[session->operation].input_words};
  if (!session->otbn) return kKplusBadArgument;
  KPLUS_TRY(kplus_otbn_launch(session->otbn, entry(session), &input, 1,
                              session->otbn_used ? kRunContinues : kRunBegins));
  session->otbn_used = true;
  return kKplusOk;
}

static kplus_status_t finish(session_t *session, uint32_t *out) {
  const struct run *run = &kRuns[session->operation];
  KPLUS_TRY(kplus_otbn_collect(session->otbn, entry(session), run->output, out,
                               out ? run->output_words : 0));
  if (session->operation != kPublicChallenge) return kKplusOk;
  return kplus_otbn_step(session->otbn, &kplus_entry_dilithium_t1_prepare);
}

static kplus_status_t close_otbn(session_t *session) {
  return session->otbn_used ? kplus_otbn_wipe(session->otbn) : kKplusOk;
}

const kplus_mldsa_backend_t kplus_mldsa_on_otbn = {start, finish, NULL,
                                                   close_otbn};
