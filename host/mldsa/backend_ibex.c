// The arithmetic on Ibex alone. An operation happens at its finish, so one that
// is abandoned costs nothing.

#include "ibex_ntt.h"
#include "ibex_sparse.h"
#include "session.h"

static const int32_t kZetas[KPLUS_N][2] = KPLUS_BARRETT_ZETAS;

// The forward transform takes the inverse's factor 1/256 as it reduces.
KPLUS_INLINE int32_t scaled(int32_t x) {
  return (int32_t)positive(montgomery(
      x, (const int32_t[]){KPLUS_SCALE,
                           signed_low(KPLUS_SCALE, KPLUS_Q_INVERSE)}));
}
KPLUS_INLINE int32_t reduced(int32_t x) {
  return (int32_t)positive(centred(x));
}

// An NTT whose values have either sign, and are below 11q in size. This is the
// form of a secret challenge, and of a prepared operand.
typedef KPLUS_VIEW lazy_poly { int32_t values[KPLUS_N]; }
lazy_poly_t;

// In place, for signed coefficients.
static KPLUS_NOINLINE lazy_poly_t *lazy_ntt(ring_poly_t *poly) {
  forward_ntt((int32_t *)poly->coefficients, kZetas, barrett, unchanged);
  return (lazy_poly_t *)poly;
}

// In place. Takes `offset` off each lane, which leaves signed coefficients.
KPLUS_INLINE ring_poly_t *widen(narrow_poly_t *narrow, uint32_t offset) {
  ring_poly_t *poly = &slot_of(narrow)->ring;
  narrow_unpack(poly->coefficients, narrow, 0, 0xffff, offset);
  return poly;
}

static void ibex_backend_prepare(const level_t *level, narrow_poly_t *small) {
  lazy_ntt(widen(small, level_small_offset(level)));
}

// The signed product of c and an operand. Each pointwise product is below 3q/4.
// The result is far below q/4, so its centred residue is the integer itself.
static void times_challenge(ring_poly_t *out, const lazy_poly_t *c,
                            const lazy_poly_t *operand) {
  int32_t *product = (int32_t *)out->coefficients;
  KPLUS_UNROLL(4)
  for (size_t n = 0; n < KPLUS_N; ++n) {
    const int32_t factor[] = {c->values[n],
                              signed_low(c->values[n], KPLUS_Q_INVERSE)};
    product[n] = montgomery(operand->values[n], factor);
  }
  inverse_ntt(product, kZetas, barrett, unchanged, centred);
}

static kplus_status_t ibex_backend_start(session_t *session) {
  (void)session;
  return kKplusOk;
}

static kplus_status_t ibex_backend_finish(session_t *session, slot_t *out) {
  slot_t *operand = session->operand, *c = &session->y[kChallengeSlot];
  if (!out && session->operation >= kSmall) return kKplusOk;
  switch (session->operation) {
    case kNtt:
      forward_ntt((int32_t *)operand->ring.coefficients, kZetas, barrett,
                  scaled);
      break;
    case kIntt:
      inverse_ntt((int32_t *)operand->ntt.values, kZetas, barrett, centred,
                  reduced);
      break;
    case kSecretChallenge: {
      // The scale cancels Montgomery's factor and the inverse transform's.
      ring_poly_t *poly = widen(&c->narrow, KPLUS_NARROW_OFFSET);
      for (size_t n = 0; n < KPLUS_N; ++n) poly->coefficients[n] *= KPLUS_SCALE;
      lazy_ntt(poly);
      break;
    }
    case kPublicChallenge:
      kplus_sparse_prepare((sparse_challenge_t *)c);
      break;
    case kSmall:
      times_challenge(&out->ring, (const lazy_poly_t *)c,
                      (const lazy_poly_t *)&operand->prepared);
      narrow_pack(&out->narrow, out->ring.coefficients,
                  level_small_offset(session->level));
      break;
    case kT0:
      times_challenge(&out->ring, (const lazy_poly_t *)c,
                      lazy_ntt(widen(&operand->narrow, KPLUS_NARROW_OFFSET)));
      for (size_t n = 0; n < KPLUS_N; ++n)
        out->wide.words[n] = out->ring.coefficients[n] + KPLUS_WIDE_OFFSET;
      break;
    case kT1:
    default:
      kplus_sparse_product(&out->wide, (const sparse_challenge_t *)c,
                           &operand->narrow,
                           (rotations_t *)&session->y[kSpareSlot]);
      break;
  }
  return kKplusOk;
}

const kplus_mldsa_backend_t kplus_mldsa_on_ibex = {
    .start = ibex_backend_start,
    .finish = ibex_backend_finish,
    .prepare = ibex_backend_prepare,
};
