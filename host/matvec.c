// The matrix-vector product: the runs that otbn/dilithium/run_matvec.s asks
// for.

#include "operands.h"

static const kplus_otbn_entry_t *const kVector[] = {
    &kplus_entry_matvec_vector0, &kplus_entry_matvec_vector1};
static const kplus_otbn_entry_t *const kTerm[] = {
    &kplus_entry_matvec_term0, &kplus_entry_matvec_term1,
    &kplus_entry_matvec_term2, &kplus_entry_matvec_term3};

static kplus_status_t transform(kplus_otbn_t *otbn,
                                const kplus_signed_poly_t *v,
                                kplus_matvec_work_t *work) {
  const kplus_otbn_input_t input = kplus_operand_at(KPLUS_MATVEC_POLY_A, v);
  for (size_t half = 0; half < 2; ++half) {
    KPLUS_TRY(kplus_otbn_launch(otbn, kVector[half], &input, half == 0,
                                half == 0 ? kRunBegins : kRunContinues));
    if (half == 0)
      KPLUS_TRY(
          kplus_check_range(otbn, v, -KPLUS_VECTOR_BOUND, KPLUS_VECTOR_BOUND));
    KPLUS_TRY(
        kplus_otbn_collect(otbn, kVector[half], KPLUS_MATVEC_VECTOR_BLOCK,
                           work->blocks + 2 * half * KPLUS_MATVEC_BLOCK_WORDS,
                           2 * KPLUS_MATVEC_BLOCK_WORDS));
  }
  return kKplusOk;
}

static kplus_status_t add_term(kplus_otbn_t *otbn, const kplus_poly_t *a,
                               const kplus_matvec_work_t *v) {
  for (size_t m = 0; m < 4; ++m) {
    const kplus_otbn_input_t inputs[] = {
        {KPLUS_MATVEC_VECTOR_BLOCK, v->blocks + m * KPLUS_MATVEC_BLOCK_WORDS,
         KPLUS_MATVEC_BLOCK_WORDS},
        kplus_operand_at(KPLUS_MATVEC_POLY_A, a)};
    KPLUS_TRY(kplus_otbn_launch(otbn, kTerm[m], inputs, m == 0 ? 2 : 1,
                                kRunContinues));
    if (m == 0) KPLUS_TRY(kplus_check_range(otbn, a, 0, KPLUS_Q - 1));
    KPLUS_TRY(kplus_otbn_collect(otbn, kTerm[m], 0, NULL, 0));
  }
  return kKplusOk;
}

// On success, `work` has been wiped.
static kplus_status_t multiply(kplus_otbn_t *otbn, size_t rows, size_t columns,
                               const kplus_poly_t *matrix,
                               const kplus_signed_poly_t *vector,
                               kplus_matvec_work_t *work, kplus_poly_t *out) {
  for (size_t j = 0; j < columns; ++j)
    KPLUS_TRY(transform(otbn, &vector[j], &work[j]));
  KPLUS_TRY(kplus_otbn_step(otbn, &kplus_entry_matvec_clear));
  for (size_t i = 0; i < rows; ++i) {
    for (size_t j = 0; j < columns; ++j)
      KPLUS_TRY(add_term(otbn, &matrix[i * columns + j], &work[j]));
    KPLUS_TRY(kplus_otbn_launch(otbn, &kplus_entry_matvec_finish, NULL, 0,
                                kRunContinues));
    if (i + 1 == rows)
      kplus_wipe(work, columns * sizeof *work);  // While OTBN runs.
    KPLUS_TRY(kplus_otbn_collect(otbn, &kplus_entry_matvec_finish,
                                 KPLUS_MATVEC_POLY_RESULT, out[i].coefficients,
                                 KPLUS_N));
  }
  return kKplusOk;
}

kplus_status_t kplus_matvec(kplus_otbn_t *otbn, size_t rows, size_t columns,
                            const kplus_poly_t *matrix,
                            const kplus_signed_poly_t *vector,
                            kplus_matvec_work_t *work, kplus_poly_t *out) {
  // A shape that is refused says nothing of how large `work` and `out` are.
  if (rows - 1 >= KPLUS_MATVEC_ROWS || columns - 1 >= KPLUS_MATVEC_COLUMNS)
    return kKplusBadArgument;
  kplus_status_t status =
      otbn && matrix && vector && work && out
          ? multiply(otbn, rows, columns, matrix, vector, work, out)
          : kKplusBadArgument;
  if (status != kKplusOk) {
    kplus_wipe(work, columns * sizeof *work);
    kplus_wipe(out, rows * sizeof *out);
  }
  return kplus_wipe_deep_stack(status);
}
