// The two transforms on the small image `mldsa_compact`, under the steps of
// steps.h. Ibex waits for each.

#include "../otbn_handle.h"
#include "kplus/images.h"
#include "steps.h"

static void run(session_t *session, const kplus_otbn_entry_t *entry,
                uint32_t *out, const uint32_t *in) {
  if (!kplus_session_claim(session, entry)) {
    kplus_wipe(out, 4 * KPLUS_N);  // So that the steps stay in their ranges.
    return;
  }
  kplus_otbn_write(kOtbnDmem + KPLUS_MLDSA_COMPACT_POLY_A, in, KPLUS_N);
  kplus_otbn_execute(session->otbn, entry);
  session->status = kplus_otbn_collect(
      session->otbn, entry, KPLUS_MLDSA_COMPACT_POLY_A, out, KPLUS_N);
}

static void compact_transform(session_t *session, ntt_poly_t *out,
                              const ring_poly_t *in) {
  run(session, &kplus_entry_mldsa_compact_ntt, out->scaled, in->coefficients);
}

static void compact_inverse(session_t *session, row_poly_t *row) {
  run(session, &kplus_entry_mldsa_compact_intt, row->values, row->values);
  for (size_t n = 0; n < KPLUS_N; ++n)
    row->values[n] = (uint32_t)centred((int32_t)row->values[n]);
}

const backend_t kplus_mldsa_on_compact_otbn = {
    .transform = compact_transform,
    .inverse = compact_inverse,
    .close = kplus_session_wipe_otbn,
    STEPS_ON_IBEX,
};
