// The steps on OTBN: each is one run of the image `mldsa`, which goes on while
// Ibex does. otbn/dilithium/run_mldsa.s says what each mode takes and gives.
//
// Signing needs its products in a fixed order, so each is started as soon as
// the one before it has been read.

#include "../otbn_handle.h"
#include "hints.h"
#include "kplus/images.h"
#include "session.h"

enum { kPolyA = KPLUS_MLDSA_POLY_A, kPolyB = KPLUS_MLDSA_POLY_B };

// Waits for the run under way, and reads its outputs.
static KPLUS_NOINLINE void collect(session_t *session) {
  run_t *run = &session->run;
  const kplus_otbn_entry_t *entry = run->entry;
  run->entry = NULL;
  if (!entry || !kplus_session_ok(session)) return;
  session->status = kplus_otbn_collect(session->otbn, entry, kPolyA,
                                       run->a.words, run->a.count);
  if (session->status != kKplusOk || !run->b.count) return;
  kplus_otbn_read(kOtbnDmem + kPolyB, run->b.words, run->b.count);
  // Of the low parts, verification needs only those that have a hint.
  for (const uint8_t *hint = run->hints.first; hint != run->hints.end; ++hint) {
    kplus_apply_hint(session->level, run->b.words, *hint,
                     kplus_port_read32(kOtbnDmem + kPolyA + 4u * *hint));
  }
  kplus_otbn_mark(session->otbn);
}

// The words may be part of a key, and off a word boundary.
static KPLUS_NOINLINE void send(session_t *session, uint32_t address,
                                const void *words, size_t count) {
  kplus_otbn_write(kOtbnDmem + address,
                   kplus_aligned(words, 4 * count, session->operand->words),
                   count);
}

// Collects the last run, and starts one on so many words for poly_a and for
// poly_b. Returns it, for the caller to say where its outputs go.
static KPLUS_NOINLINE run_t *start(session_t *session,
                                   const kplus_otbn_entry_t *entry,
                                   const void *a, size_t a_count, const void *b,
                                   size_t b_count) {
  run_t *run = &session->run;
  collect(session);
  if (kplus_session_claim(session, entry)) {
    if (a_count) send(session, kPolyA, a, a_count);
    if (b_count) send(session, kPolyB, b, b_count);
    kplus_otbn_execute(session->otbn, entry);
  }
  run->entry = entry;
  run->a.count = run->b.count = 0;
  run->hints.first = run->hints.end;
  return run;
}

// A run that has no outputs may go on.
static KPLUS_COLD void otbn_settle(session_t *session) {
  if (session_outputs_due(session)) collect(session);
}

static KPLUS_COLD void otbn_transform(session_t *session, ntt_poly_t *out,
                                      const ring_poly_t *in) {
  start(session, &kplus_entry_mldsa_ntt, in->coefficients, KPLUS_N, NULL, 0)
      ->a = (run_output_t){out->scaled, KPLUS_N};
}

static KPLUS_COLD void otbn_key_row(session_t *session, key_row_t *out,
                                    row_poly_t *row, const uint8_t *s2) {
  const level_t *level = session->level;
  run_t *run = start(session,
                     level->eta == 2 ? &kplus_entry_mldsa_key_eta2
                                     : &kplus_entry_mldsa_key_eta4,
                     row->values, KPLUS_N, s2, packed_words(level->eta_bits));
  run->a = (run_output_t){out->t0, kT0Words};
  run->b = (run_output_t){out->t1, kT1Words};
}

static KPLUS_COLD void otbn_commit_row(session_t *session, uint32_t *w1,
                                       row_poly_t *row) {
  const unsigned bits = session->level->w1_bits;
  run_t *run = start(
      session,
      bits == 6 ? &kplus_entry_mldsa_commit_w6 : &kplus_entry_mldsa_commit_w4,
      row->values, KPLUS_N, NULL, 0);
  run->a = (run_output_t){slot_of(row)->low.parts, KPLUS_N};
  run->b = (run_output_t){w1, packed_words(bits)};
}

static KPLUS_COLD void otbn_rebuild_row(session_t *session, uint32_t *w1,
                                        row_poly_t *row, const uint8_t *t1,
                                        hint_list_t hints) {
  const unsigned bits = session->level->w1_bits;
  run_t *run = start(
      session,
      bits == 6 ? &kplus_entry_mldsa_rebuild_w6 : &kplus_entry_mldsa_rebuild_w4,
      row->values, KPLUS_N, t1, kT1Words);
  run->b = (run_output_t){w1, packed_words(bits)};
  run->hints = hints;
}

// The responses that one run gives.
static size_t per_run(const level_t *level) {
  return level_pairs(level) ? 2 : 1;
}

// Starts a run on the key's polynomials for response i and any that shares its
// run. If l is odd, the last of s1 is paired with the first of s2 to no use.
static KPLUS_COLD void start_responses(session_t *session,
                                       const kplus_otbn_entry_t *entry,
                                       size_t i, const uint32_t *terms,
                                       size_t tau) {
  const level_t *level = session->level;
  const size_t count = per_run(level) * packed_words(level->eta_bits);
  start(session, entry, session->private_key + key_response(level, i), count,
        terms, tau);
}

static KPLUS_COLD void start_t0(session_t *session, size_t i) {
  start(session, &kplus_entry_mldsa_t0,
        session->private_key + key_t0(session->level, i), kT0Words, NULL, 0);
}

static KPLUS_COLD void otbn_challenge(session_t *session,
                                      const challenge_terms_t *terms) {
  // By k, which is 4, 6 or 8.
  static const struct {
    const kplus_otbn_entry_t *sign, *verify;
  } kEntries[] = {
      {&kplus_entry_mldsa_sign_challenge44,
       &kplus_entry_mldsa_verify_challenge44},
      {&kplus_entry_mldsa_sign_challenge65,
       &kplus_entry_mldsa_verify_challenge65},
      {&kplus_entry_mldsa_sign_challenge87,
       &kplus_entry_mldsa_verify_challenge87},
  };
  const size_t which = session->level->k / 2u - 2, tau = session->level->tau;
  if (session->private_key) {
    start_responses(session, kEntries[which].sign, 0, terms->terms, tau);
  } else {
    start(session, kEntries[which].verify, NULL, 0, terms->terms, tau);
  }
}

static KPLUS_COLD response_t otbn_respond(session_t *session, size_t i) {
  const level_t *level = session->level;
  const size_t next = i + per_run(level);
  narrow_poly_t *lanes = session->product->narrow;
  if (!level_pairs(level) || i % 2 == 0) {
    session->run.a = (run_output_t){lanes->words, kNarrowWords};
    if (next < (size_t)level->k + level->l) {
      start_responses(session,
                      level_pairs(level) ? &kplus_entry_mldsa_secret_eta2
                                         : &kplus_entry_mldsa_secret_eta4,
                      next, NULL, 0);
    } else {
      start_t0(session, 0);
    }
  }
  return response_in(level, lanes, i);
}

static KPLUS_COLD const wide_poly_t *otbn_hint(session_t *session, size_t i) {
  wide_poly_t *product = &session->product->wide;
  session->run.b = (run_output_t){product->words, KPLUS_N};
  if (i + 1 < session->level->k) {
    start_t0(session, i + 1);
  } else {
    collect(session);
  }
  return product;
}

const backend_t kplus_mldsa_on_otbn = {
    .transform = otbn_transform,
    .key_row = otbn_key_row,
    .commit_row = otbn_commit_row,
    .challenge = otbn_challenge,
    .respond = otbn_respond,
    .hint = otbn_hint,
    .rebuild_row = otbn_rebuild_row,
    .settle = otbn_settle,
    .close = kplus_session_wipe_otbn,
};
