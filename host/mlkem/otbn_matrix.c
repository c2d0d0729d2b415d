#include "otbn_matrix.h"

#include "../otbn_bus.h"
#include "backend.h"
#include "uniform.h"

static uint32_t *entry_at(const kem_session_t *session, size_t n) {
  const kem_level_t *level = session->level;
  return session->memory + OTBN_NOISE_WORDS(level->k, level->eta) +
         n * kEntryWords;
}

void kplus_kem_want_matrix(kem_session_t *session,
                           const kplus_word_t *public_key, bool by_columns) {
  if (session->matrix.rho) return;
  session->matrix.rho = public_key + vector_words(session->level);
  session->matrix.by_columns = by_columns;
}

// Starts the next entry, or goes on with it.
static KPLUS_NOINLINE void sample(kem_session_t *session, bool yields) {
  kem_matrix_t *matrix = &session->matrix;
  const size_t k = session->level->k, line = matrix->lines,
               place = matrix->entries;
  if (!matrix->under_way) {
    kem_start_entry(&session->kmac, matrix->rho,
                    matrix->by_columns ? place : line,
                    matrix->by_columns ? line : place);
    matrix->taken = 0;
  }
  matrix->taken =
      kplus_kem_sample(&session->kmac, entry_at(session, line * k + place),
                       matrix->taken, yields);
  matrix->under_way = matrix->taken < kCoefficients;
  if (!matrix->under_way && ++matrix->entries == k) {
    matrix->entries = 0;
    ++matrix->lines;
  }
}

void kplus_kem_sample_while_busy(kem_session_t *session) {
  while (session->matrix.lines < session->level->k &&
         kplus_otbn_status() == kKplusBusy)
    sample(session, true);
}

void kplus_kem_finish_entry(kem_session_t *session) {
  if (session->matrix.under_way) sample(session, false);
}

kem_row_t kplus_kem_line(kem_session_t *session, size_t i, bool column) {
  const size_t k = session->level->k;
  const bool along = column == session->matrix.by_columns;
  while (session->matrix.lines < (along ? i + 1 : k)) sample(session, false);
  return (kem_row_t){.first = entry_at(session, along ? i * k : i),
                     .stride = along ? kEntryWords : k * kEntryWords};
}
