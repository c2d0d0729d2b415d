// Arithmetic in Z_q[X]/(X^256 + 1) on OTBN, through an open handle.
//
// Each operation is a blocking call, and also a start and a finish between
// which Ibex is free. Operands are free again when a start returns, and an
// output may be one of them. One operation runs at a time.
//
// Coefficients may be secret: only whether all are in range shows. They are not
// masked, and stay in DMEM until a wipe or the close. After a failure the
// output is zero, and so is that of a finish whose start failed.
//
// If other software uses OTBN, a run, a challenge or a sum that was kept there
// is lost, and the call that needs it returns kKplusBadSequence.

#ifndef KPLUS_POLY_H_
#define KPLUS_POLY_H_

#include "kplus/constants.h"
#include "kplus/otbn.h"

#ifdef __cplusplus
extern "C" {
#endif

// Coefficients in [0, q), in natural order.
typedef struct kplus_poly {
  uint32_t coefficients[KPLUS_N];
} kplus_poly_t;

// Values in [0, q), in the order of FIPS 204's NTT.
typedef struct kplus_ntt_poly {
  uint32_t values[KPLUS_N];
} kplus_ntt_poly_t;

// Small integers of either sign, not reduced.
typedef struct kplus_signed_poly {
  int32_t coefficients[KPLUS_N];
} kplus_signed_poly_t;

// Full products. Only the methods that a program names are linked.

typedef struct kplus_multiplier {
  const kplus_otbn_entry_t *entry;
  uint32_t a, b, result;
} kplus_multiplier_t;

extern const kplus_multiplier_t kplus_polymul_t32, kplus_polymul_t8,
    kplus_polymul_ntt, kplus_polymul_ntt_truncated, kplus_rsa_baseline;

KPLUS_CHECKED kplus_status_t kplus_poly_mul(kplus_otbn_t *otbn,
                                            const kplus_multiplier_t *method,
                                            const kplus_poly_t *a,
                                            const kplus_poly_t *b,
                                            kplus_poly_t *out);
KPLUS_CHECKED kplus_status_t
kplus_poly_mul_start(kplus_otbn_t *otbn, const kplus_multiplier_t *method,
                     const kplus_poly_t *a, const kplus_poly_t *b);
KPLUS_CHECKED kplus_status_t kplus_poly_mul_finish(
    kplus_otbn_t *otbn, const kplus_multiplier_t *method, kplus_poly_t *out);

// FIPS 204, Algorithms 41 and 42.

KPLUS_CHECKED kplus_status_t kplus_ntt(kplus_otbn_t *otbn,
                                       const kplus_poly_t *in,
                                       kplus_ntt_poly_t *out);
KPLUS_CHECKED kplus_status_t kplus_ntt_start(kplus_otbn_t *otbn,
                                             const kplus_poly_t *in);
KPLUS_CHECKED kplus_status_t kplus_ntt_finish(kplus_otbn_t *otbn,
                                              kplus_ntt_poly_t *out);

KPLUS_CHECKED kplus_status_t kplus_intt(kplus_otbn_t *otbn,
                                        const kplus_ntt_poly_t *in,
                                        kplus_poly_t *out);
KPLUS_CHECKED kplus_status_t kplus_intt_start(kplus_otbn_t *otbn,
                                              const kplus_ntt_poly_t *in);
KPLUS_CHECKED kplus_status_t kplus_intt_finish(kplus_otbn_t *otbn,
                                               kplus_poly_t *out);

// kplus_mac adds a pointwise product to a sum that stays in OTBN, up to
// KPLUS_MAC_TERMS times. kplus_sum gives the sum's inverse NTT, and ends it.
// Transforms may come between; any other operation ends the sum too.

KPLUS_CHECKED kplus_status_t kplus_mac(kplus_otbn_t *otbn,
                                       const kplus_ntt_poly_t *a,
                                       const kplus_ntt_poly_t *b);
KPLUS_CHECKED kplus_status_t kplus_mac_start(kplus_otbn_t *otbn,
                                             const kplus_ntt_poly_t *a,
                                             const kplus_ntt_poly_t *b);
KPLUS_CHECKED kplus_status_t kplus_mac_finish(kplus_otbn_t *otbn);

KPLUS_CHECKED kplus_status_t kplus_sum(kplus_otbn_t *otbn, kplus_poly_t *out);
KPLUS_CHECKED kplus_status_t kplus_sum_start(kplus_otbn_t *otbn);
KPLUS_CHECKED kplus_status_t kplus_sum_finish(kplus_otbn_t *otbn,
                                              kplus_poly_t *out);

// Products with a challenge c, over the integers. c has at most
// KPLUS_CHALLENGE_WEIGHT coefficients of 1 or -1. It stays in OTBN for any
// number of products and transforms; any other operation ends it.

typedef enum kplus_operand {
  kKplusSmall,   // Within +-KPLUS_SMALL_BOUND: s1 or s2.
  kKplusPaired,  // Within +-2. `in` and `out` are then arrays of two.
  kKplusT0,      // In [-2^15, 2^15).
  kKplusT1,      // In [0, 2^10).
} kplus_operand_t;

KPLUS_CHECKED kplus_status_t kplus_challenge_load(kplus_otbn_t *otbn,
                                                  const kplus_signed_poly_t *c);
KPLUS_CHECKED kplus_status_t kplus_challenge_mul(kplus_otbn_t *otbn,
                                                 kplus_operand_t kind,
                                                 const kplus_signed_poly_t *in,
                                                 kplus_signed_poly_t *out);
KPLUS_CHECKED kplus_status_t kplus_challenge_mul_start(
    kplus_otbn_t *otbn, kplus_operand_t kind, const kplus_signed_poly_t *in);
KPLUS_CHECKED kplus_status_t kplus_challenge_mul_finish(
    kplus_otbn_t *otbn, kplus_operand_t kind, kplus_signed_poly_t *out);

// out = matrix vector, for up to KPLUS_MATVEC_ROWS x KPLUS_MATVEC_COLUMNS. The
// matrix is by rows, and the vector within +-KPLUS_VECTOR_BOUND. This takes
// many short runs, and Ibex feeds OTBN between them, so it only blocks. `out`
// must not overlap the matrix. `work` has one member for each column, and is
// wiped before the call returns. If the shape is refused, neither `work` nor
// `out` is written.

typedef struct kplus_matvec_work {
  uint32_t blocks[4 * KPLUS_MATVEC_BLOCK_WORDS];
} kplus_matvec_work_t;

KPLUS_CHECKED kplus_status_t kplus_matvec(kplus_otbn_t *otbn, size_t rows,
                                          size_t columns,
                                          const kplus_poly_t *matrix,
                                          const kplus_signed_poly_t *vector,
                                          kplus_matvec_work_t *work,
                                          kplus_poly_t *out);

#ifdef __cplusplus
}
#endif

#endif  // KPLUS_POLY_H_
