// Arithmetic in Z_q[X]/(X^256 + 1) on OTBN. The rules at the top of
// kplus/otbn.h hold here too, and define a start failure and a finish failure.
// These hold as well for every call below.
//
// Each operation but kplus_matvec is a blocking call, and also a start and a
// finish between which Ibex is free. One operation runs at a time. Operands are
// free again when a start returns, so an output may be one of them.
//
// A NULL pointer gives kKplusBadArgument, and an operand outside its stated
// range gives kKplusOutOfRange. A finish that has no run to wait for, because
// its start failed, fails too and zeroes its output.
//
// Coefficients may be secret: neither timing nor addresses depend on them, and
// only whether all are in range shows. They are not masked, and stay in DMEM
// until a wipe or the close.
//
// The handle can keep one sum or one challenge in OTBN. Either outlasts any
// number of transforms. Any other operation ends it, and so does a wipe. If
// other software uses OTBN, a run, a challenge or a sum that was kept there is
// lost, and the call that needs it returns kKplusBadSequence.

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

// Full products. Only the images of the methods that a program names are
// linked. Every method takes and returns polynomials in natural order.

typedef struct kplus_multiplier {
  const kplus_otbn_entry_t *entry;
  uint32_t a, b, result;
  bool strided;  // Whether the copies to and from DMEM reorder coefficients.
} kplus_multiplier_t;

extern const kplus_multiplier_t kplus_polymul_t32_strided, kplus_polymul_t32,
    kplus_polymul_t8, kplus_polymul_ntt, kplus_polymul_ntt_truncated,
    kplus_rsa_baseline;

/**
 * Multiplies two polynomials.
 *
 * Requires: every coefficient of `a` and `b` is in [0, q).
 *
 * Ensures: on success `out` is the product, with coefficients in [0, q). On
 * failure `out` is zero.
 *
 * @param otbn An open handle.
 * @param method One of the six multipliers above.
 * @param a The first factor.
 * @param b The second factor, which may be `a`.
 * @param[out] out The product.
 * @return `kKplusOk`, `kKplusBadArgument`, `kKplusOutOfRange`, a start failure
 * or a finish failure.
 */
KPLUS_CHECKED kplus_status_t kplus_poly_mul(kplus_otbn_t *otbn,
                                            const kplus_multiplier_t *method,
                                            const kplus_poly_t *a,
                                            const kplus_poly_t *b,
                                            kplus_poly_t *out);

/**
 * Starts `kplus_poly_mul()`.
 *
 * Requires: every coefficient of `a` and `b` is in [0, q).
 *
 * Ensures: on success the product is under way until `kplus_poly_mul_finish()`.
 *
 * @param otbn An open handle.
 * @param method One of the six multipliers above.
 * @param a The first factor.
 * @param b The second factor, which may be `a`.
 * @return `kKplusOk`, `kKplusBadArgument`, `kKplusOutOfRange` or a start
 * failure.
 */
KPLUS_CHECKED kplus_status_t
kplus_poly_mul_start(kplus_otbn_t *otbn, const kplus_multiplier_t *method,
                     const kplus_poly_t *a, const kplus_poly_t *b);

/**
 * Waits for the product, and reads it.
 *
 * Requires: `kplus_poly_mul_start()` has succeeded, with the same `method`.
 *
 * Ensures: on success `out` is the product, with coefficients in [0, q). On
 * failure `out` is zero.
 *
 * @param otbn An open handle.
 * @param method One of the six multipliers above.
 * @param[out] out The product.
 * @return `kKplusOk`, `kKplusBadArgument` or a finish failure.
 */
KPLUS_CHECKED kplus_status_t kplus_poly_mul_finish(
    kplus_otbn_t *otbn, const kplus_multiplier_t *method, kplus_poly_t *out);

// Transforms.

/**
 * Transforms a polynomial into the NTT domain (FIPS 204, Algorithm 41).
 *
 * Requires: every coefficient of `in` is in [0, q).
 *
 * Ensures: on success `out` is the NTT, unscaled, with values in [0, q). On
 * failure `out` is zero.
 *
 * @param otbn An open handle.
 * @param in A polynomial in the ring.
 * @param[out] out The same polynomial in the NTT domain.
 * @return `kKplusOk`, `kKplusBadArgument`, `kKplusOutOfRange`, a start failure
 * or a finish failure.
 */
KPLUS_CHECKED kplus_status_t kplus_ntt(kplus_otbn_t *otbn,
                                       const kplus_poly_t *in,
                                       kplus_ntt_poly_t *out);

/**
 * Starts `kplus_ntt()`.
 *
 * Requires: every coefficient of `in` is in [0, q).
 *
 * Ensures: on success the transform is under way until `kplus_ntt_finish()`.
 *
 * @param otbn An open handle.
 * @param in A polynomial in the ring.
 * @return `kKplusOk`, `kKplusBadArgument`, `kKplusOutOfRange` or a start
 * failure.
 */
KPLUS_CHECKED kplus_status_t kplus_ntt_start(kplus_otbn_t *otbn,
                                             const kplus_poly_t *in);

/**
 * Waits for the transform, and reads it.
 *
 * Requires: `kplus_ntt_start()` has succeeded.
 *
 * Ensures: on success `out` is the NTT, unscaled, with values in [0, q). On
 * failure `out` is zero.
 *
 * @param otbn An open handle.
 * @param[out] out The same polynomial in the NTT domain.
 * @return `kKplusOk`, `kKplusBadArgument` or a finish failure.
 */
KPLUS_CHECKED kplus_status_t kplus_ntt_finish(kplus_otbn_t *otbn,
                                              kplus_ntt_poly_t *out);

/**
 * Transforms a polynomial out of the NTT domain (FIPS 204, Algorithm 42).
 *
 * Requires: every value of `in` is in [0, q), unscaled.
 *
 * Ensures: on success `out` is in natural order, with coefficients in [0, q).
 * On failure `out` is zero.
 *
 * @param otbn An open handle.
 * @param in A polynomial in the NTT domain.
 * @param[out] out The same polynomial in the ring.
 * @return `kKplusOk`, `kKplusBadArgument`, `kKplusOutOfRange`, a start failure
 * or a finish failure.
 */
KPLUS_CHECKED kplus_status_t kplus_intt(kplus_otbn_t *otbn,
                                        const kplus_ntt_poly_t *in,
                                        kplus_poly_t *out);

/**
 * Starts `kplus_intt()`.
 *
 * Requires: every value of `in` is in [0, q), unscaled.
 *
 * Ensures: on success the transform is under way until `kplus_intt_finish()`.
 *
 * @param otbn An open handle.
 * @param in A polynomial in the NTT domain.
 * @return `kKplusOk`, `kKplusBadArgument`, `kKplusOutOfRange` or a start
 * failure.
 */
KPLUS_CHECKED kplus_status_t kplus_intt_start(kplus_otbn_t *otbn,
                                              const kplus_ntt_poly_t *in);

/**
 * Waits for the transform, and reads it.
 *
 * Requires: `kplus_intt_start()` has succeeded.
 *
 * Ensures: on success `out` is in natural order, with coefficients in [0, q).
 * On failure `out` is zero.
 *
 * @param otbn An open handle.
 * @param[out] out The same polynomial in the ring.
 * @return `kKplusOk`, `kKplusBadArgument` or a finish failure.
 */
KPLUS_CHECKED kplus_status_t kplus_intt_finish(kplus_otbn_t *otbn,
                                               kplus_poly_t *out);

// Sums of pointwise products.

/**
 * Adds a pointwise product to the sum that OTBN keeps, or begins a sum with it.
 *
 * Requires: every value of `a` and `b` is in [0, q). The sum has fewer than
 * `KPLUS_MAC_TERMS` terms.
 *
 * Ensures: on success the sum has one more term. A failure other than
 * `kKplusBadArgument` or `kKplusBusy` ends the sum.
 *
 * @param otbn An open handle.
 * @param a The first factor, in the NTT domain.
 * @param b The second factor, in the NTT domain.
 * @return `kKplusOk`, `kKplusBadArgument`, `kKplusOutOfRange`, a start failure
 * or a finish failure. A full or lost sum gives `kKplusBadSequence`.
 */
KPLUS_CHECKED kplus_status_t kplus_mac(kplus_otbn_t *otbn,
                                       const kplus_ntt_poly_t *a,
                                       const kplus_ntt_poly_t *b);

/**
 * Starts `kplus_mac()`.
 *
 * Requires: every value of `a` and `b` is in [0, q). The sum has fewer than
 * `KPLUS_MAC_TERMS` terms.
 *
 * Ensures: on success the term is under way until `kplus_mac_finish()`. A
 * failure other than `kKplusBadArgument` or `kKplusBusy` ends the sum.
 *
 * @param otbn An open handle.
 * @param a The first factor, in the NTT domain.
 * @param b The second factor, in the NTT domain.
 * @return `kKplusOk`, `kKplusBadArgument`, `kKplusOutOfRange` or a start
 * failure. A full or lost sum gives `kKplusBadSequence`.
 */
KPLUS_CHECKED kplus_status_t kplus_mac_start(kplus_otbn_t *otbn,
                                             const kplus_ntt_poly_t *a,
                                             const kplus_ntt_poly_t *b);

/**
 * Waits for the term to be added.
 *
 * Requires: `kplus_mac_start()` has succeeded.
 *
 * Ensures: on success the sum has one more term. A finish failure ends the sum.
 *
 * @param otbn An open handle.
 * @return `kKplusOk`, `kKplusBadArgument` or a finish failure.
 */
KPLUS_CHECKED kplus_status_t kplus_mac_finish(kplus_otbn_t *otbn);

/**
 * Gives the inverse NTT of the sum, and ends the sum.
 *
 * Requires: the handle keeps a sum of at least one term.
 *
 * Ensures: on success `out` has coefficients in [0, q), and the next
 * `kplus_mac()` begins a new sum. On failure `out` is zero.
 *
 * @param otbn An open handle.
 * @param[out] out The sum, as a polynomial in the ring.
 * @return `kKplusOk`, `kKplusBadArgument`, a start failure or a finish failure.
 * Without a sum the status is `kKplusBadSequence`.
 */
KPLUS_CHECKED kplus_status_t kplus_sum(kplus_otbn_t *otbn, kplus_poly_t *out);

/**
 * Starts `kplus_sum()`.
 *
 * Requires: the handle keeps a sum of at least one term.
 *
 * Ensures: on success the sum has ended, and its inverse NTT is under way until
 * `kplus_sum_finish()`.
 *
 * @param otbn An open handle.
 * @return `kKplusOk`, `kKplusBadArgument` or a start failure. Without a sum the
 * status is `kKplusBadSequence`.
 */
KPLUS_CHECKED kplus_status_t kplus_sum_start(kplus_otbn_t *otbn);

/**
 * Waits for the inverse NTT of the sum, and reads it.
 *
 * Requires: `kplus_sum_start()` has succeeded.
 *
 * Ensures: on success `out` has coefficients in [0, q). On failure `out` is
 * zero.
 *
 * @param otbn An open handle.
 * @param[out] out The sum, as a polynomial in the ring.
 * @return `kKplusOk`, `kKplusBadArgument` or a finish failure.
 */
KPLUS_CHECKED kplus_status_t kplus_sum_finish(kplus_otbn_t *otbn,
                                              kplus_poly_t *out);

// Products with a challenge c, over the integers: nothing is reduced modulo q.

// What c is multiplied by, and the range of that operand's coefficients.
typedef enum kplus_operand {
  kKplusSmall,   // Within +-KPLUS_SMALL_BOUND: s1 or s2.
  kKplusPaired,  // Within +-2. `in` and `out` are then arrays of two.
  kKplusT0,      // In [-2^15, 2^15).
  kKplusT1,      // In [0, 2^10).
} kplus_operand_t;

/**
 * Transforms a challenge, and keeps it in OTBN for any number of products.
 *
 * Requires: at most `KPLUS_CHALLENGE_WEIGHT` coefficients of `c` are 1 or -1,
 * and the others are 0.
 *
 * Ensures: on success the handle keeps `c`, in place of any challenge or sum.
 * After a failure other than `kKplusBadArgument` or `kKplusBusy`, it has none
 * to use.
 *
 * @param otbn An open handle.
 * @param c The challenge, which may be secret.
 * @return `kKplusOk`, `kKplusBadArgument`, `kKplusOutOfRange`, a start failure
 * or a finish failure.
 */
KPLUS_CHECKED kplus_status_t kplus_challenge_load(kplus_otbn_t *otbn,
                                                  const kplus_signed_poly_t *c);

/**
 * Multiplies an operand by the challenge that OTBN keeps.
 *
 * Requires: the handle keeps a challenge. Every coefficient of `in` is in the
 * range of `kind`.
 *
 * Ensures: on success `out` is the exact, signed product, and the challenge is
 * still kept. On failure `out` is zero.
 *
 * @param otbn An open handle.
 * @param kind What the operand is. Any other value is a bad argument.
 * @param in The operand, or two of them for `kKplusPaired`.
 * @param[out] out The product, or two of them for `kKplusPaired`.
 * @return `kKplusOk`, `kKplusBadArgument`, `kKplusOutOfRange`, a start failure
 * or a finish failure. Without a challenge the status is `kKplusBadSequence`.
 */
KPLUS_CHECKED kplus_status_t kplus_challenge_mul(kplus_otbn_t *otbn,
                                                 kplus_operand_t kind,
                                                 const kplus_signed_poly_t *in,
                                                 kplus_signed_poly_t *out);

/**
 * Starts `kplus_challenge_mul()`. The first `kKplusT1` after a load first waits
 * for one more run, which prepares the challenge for that kind.
 *
 * Requires: the handle keeps a challenge. Every coefficient of `in` is in the
 * range of `kind`.
 *
 * Ensures: on success the product is under way until
 * `kplus_challenge_mul_finish()`.
 *
 * @param otbn An open handle.
 * @param kind What the operand is. Any other value is a bad argument.
 * @param in The operand, or two of them for `kKplusPaired`.
 * @return `kKplusOk`, `kKplusBadArgument`, `kKplusOutOfRange`, a start failure,
 * or a finish failure of that one more run. Without a challenge the status is
 * `kKplusBadSequence`.
 */
KPLUS_CHECKED kplus_status_t kplus_challenge_mul_start(
    kplus_otbn_t *otbn, kplus_operand_t kind, const kplus_signed_poly_t *in);

/**
 * Waits for the product with the challenge, and reads it.
 *
 * Requires: `kplus_challenge_mul_start()` has succeeded, with the same `kind`.
 *
 * Ensures: on success `out` is the exact, signed product, and the challenge is
 * still kept. On failure `out` is zero.
 *
 * @param otbn An open handle.
 * @param kind What the operand is. Any other value is a bad argument.
 * @param[out] out The product, or two of them for `kKplusPaired`.
 * @return `kKplusOk`, `kKplusBadArgument` or a finish failure.
 */
KPLUS_CHECKED kplus_status_t kplus_challenge_mul_finish(
    kplus_otbn_t *otbn, kplus_operand_t kind, kplus_signed_poly_t *out);

// A matrix by a vector.

// Room for one polynomial of the vector, transformed.
typedef struct kplus_matvec_work {
  uint32_t blocks[4 * KPLUS_MATVEC_BLOCK_WORDS];
} kplus_matvec_work_t;

/**
 * Multiplies a matrix of polynomials by a vector of them. This takes many short
 * runs, and Ibex feeds OTBN between them, so there is no start and finish.
 *
 * Requires: every coefficient of `matrix` is in [0, q), and every one of
 * `vector` is at most `KPLUS_VECTOR_BOUND` in size. `out` does not overlap
 * `matrix`, and `work` overlaps nothing.
 *
 * Ensures: on success `out` is the product, with coefficients in [0, q). On
 * failure it is zero. `work` is zero either way. But if `rows` or `columns` is
 * refused, neither `work` nor `out` is written.
 *
 * @param otbn An open handle.
 * @param rows From 1 to `KPLUS_MATVEC_ROWS`. It is public.
 * @param columns From 1 to `KPLUS_MATVEC_COLUMNS`. It is public.
 * @param matrix `rows` times `columns` polynomials, row by row.
 * @param vector One polynomial for each column.
 * @param[out] work One member for each column.
 * @param[out] out One polynomial for each row.
 * @return `kKplusOk`, `kKplusBadArgument`, `kKplusOutOfRange`, a start failure
 * or a finish failure.
 */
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
