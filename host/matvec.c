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
  const kplus_otbn_input_t input = {KPLUS_MATVEC_POLY_A,
                                    (const uint32_t *)v->coefficients, KPLUS_N};
  for (size_t half = 0; half < 2; ++half) {
    KPLUS_TRY(kplus_otbn_start(otbn, kVector[half], &input, half == 0));
    if (half == 0)
      KPLUS_TRY(
          kplus_check_range(otbn, v, -KPLUS_VECTOR_BOUND, KPLUS_VECTOR_BOUND));
    KPLUS_TRY(
        kplus_otbn_finish(otbn, kVector[half], KPLUS_MATVEC_VECTOR_BLOCK,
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
        {KPLUS_MATVEC_POLY_A, a->coefficients, KPLUS_N}};
    KPLUS_TRY(kplus_otbn_start(otbn, kTerm[m], inputs, m == 0 ? 2 : 1));
    if (m == 0) KPLUS_TRY(kplus_check_range(otbn, a, 0, KPLUS_Q - 1));
    KPLUS_TRY(kplus_otbn_finish(otbn, kTerm[m], 0, NULL, 0));
  }
  return kKplusOk;
}

static kplus_status_t clear(kplus_otbn_t *otbn) {
  KPLUS_TRY(kplus_otbn_start(otbn, &kplus_entry_matvec_clear, NULL, 0));
  return kplus_otbn_finish(otbn, &kplus_entry_matvec_clear, 0, NULL, 0);
}

kplus_status_t kplus_matvec(kplus_otbn_t *otbn, size_t rows, size_t columns,
                            const kplus_poly_t *matrix,
                            const kplus_signed_poly_t *vector,
                            kplus_matvec_work_t *work, kplus_poly_t *out) {
  bool fits =
      rows - 1 < KPLUS_MATVEC_ROWS && columns - 1 < KPLUS_MATVEC_COLUMNS;
  kplus_status_t status =
      fits ? kKplusOk : kplus_otbn_fail(otbn, kKplusBadArgument);
  for (size_t j = 0; status == kKplusOk && j < columns; ++j) {
    status = transform(otbn, &vector[j], &work[j]);
  }
  if (status == kKplusOk) status = clear(otbn);
  for (size_t i = 0; status == kKplusOk && i < rows; ++i) {
    for (size_t j = 0; status == kKplusOk && j < columns; ++j) {
      status = add_term(otbn, &matrix[i * columns + j], &work[j]);
    }
    if (status != kKplusOk) break;
    status = kplus_otbn_start(otbn, &kplus_entry_matvec_finish, NULL, 0);
    if (i + 1 == rows)
      kplus_wipe(work, columns * sizeof *work);  // While OTBN runs.
    if (status != kKplusOk) break;
    status = kplus_otbn_finish(otbn, &kplus_entry_matvec_finish,
                               KPLUS_MATVEC_POLY_RESULT, out[i].coefficients,
                               KPLUS_N);
  }
  if (status == kKplusOk) return status;
  kplus_wipe(work, columns * sizeof *work);
  return kplus_zeroed(status, out, rows * sizeof *out);
}
