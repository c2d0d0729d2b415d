// The arithmetic on Ibex alone. An operation happens at its finish, so one that
// is abandoned costs nothing.

#include "../narrow.h"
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

static KPLUS_NOINLINE void lazy_ntt(slot_t slot) {
  forward_ntt((int32_t *)slot, kZetas, barrett, unchanged);
}

static uint32_t small_offset(const level_t *level) {
  return level->eta == KPLUS_PAIRED_BOUND ? KPLUS_PAIRED_OFFSET
                                          : KPLUS_NARROW_OFFSET;
}

static void prepare(const level_t *level, slot_t slot) {
  narrow_unpack(slot, slot, 0, 0xffff, small_offset(level));
  lazy_ntt(slot);
}

// The product with c of a transformed operand. Both are below 11q in size, so
// each pointwise product is below 3q/4. The result is far below q/4, so its
// centred residue is the integer itself.
static void times_challenge(slot_t out, const slot_t c, const slot_t operand) {
  KPLUS_UNROLL(4)
  for (size_t n = 0; n < KPLUS_N; ++n) {
    const int32_t factor[] = {(int32_t)c[n],
                              signed_low((int32_t)c[n], KPLUS_Q_INVERSE)};
    out[n] = (uint32_t)montgomery((int32_t)operand[n], factor);
  }
  inverse_ntt((int32_t *)out, kZetas, barrett, unchanged, centred);
}

static kplus_status_t start(session_t *session) {
  (void)session;
  return kKplusOk;
}

static kplus_status_t finish(session_t *session, uint32_t *out) {
  uint32_t *operand = session->operand, *c = session->y[kChallengeSlot];
  if (!out && session->operation >= kSmall) return kKplusOk;
  switch (session->operation) {
    case kNtt:
      forward_ntt((int32_t *)operand, kZetas, barrett, scaled);
      break;
    case kIntt:
      inverse_ntt((int32_t *)operand, kZetas, barrett, centred, reduced);
      break;
    case kSecretChallenge:
      // The scale cancels Montgomery's factor and the inverse transform's.
      narrow_unpack(c, c, 0, 0xffff, KPLUS_NARROW_OFFSET);
      for (size_t n = 0; n < KPLUS_N; ++n) c[n] *= KPLUS_SCALE;
      lazy_ntt(c);
      break;
    case kPublicChallenge:
      kplus_sparse_prepare(c);
      break;
    case kSmall:
      times_challenge(out, c, operand);
      narrow_pack(out, out, small_offset(session->level));
      break;
    case kT0:
      narrow_unpack(operand, operand, 0, 0xffff, KPLUS_NARROW_OFFSET);
      lazy_ntt(operand);
      times_challenge(out, c, operand);
      for (size_t n = 0; n < KPLUS_N; ++n) out[n] += KPLUS_WIDE_OFFSET;
      break;
    case kT1:
    default:
      kplus_sparse_product(out, c, operand,
                           (uint32_t *)(session->y + kSpareSlot));
      break;
  }
  return kKplusOk;
}

const kplus_mldsa_backend_t kplus_mldsa_on_ibex = {start, finish, prepare,
                                                   NULL};
