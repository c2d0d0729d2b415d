// The check of an operand's norms, in constant time.

#ifndef KPLUS_HOST_RING_NORMS_H_
#define KPLUS_HOST_RING_NORMS_H_

enum {
  kTallyTurn = 8,  // Coefficients are read so many at a time.
  // Up to this size, the squares of a turn's coefficients add up in 32 bits.
  kSmallCoefficient = 1 << 14,
};

// The sums mean nothing once `inside` is 0, so they may wrap then.
typedef struct tally {
  uint32_t inside;  // 1 until a bound is known to be passed.
  uint64_t total, squares;
} tally_t;

KPLUS_INLINE void tally_turn(tally_t *tally, const lane_t *poly, size_t count,
                             const bounds_t *bounds) {
  uint32_t x[kTallyTurn] = {0}, total = 0, squares = 0;
  KPLUS_UNROLL(8)
  for (size_t i = 0; i < count; ++i) x[i] = (uint32_t)poly[i];
  KPLUS_UNROLL(4)
  for (size_t i = 0; i < count; i += 2) KPLUS_LOADED(x[i], x[i + 1]);
  KPLUS_UNROLL(8)
  for (size_t i = 0; i < count; ++i) {
    tally->inside &= x[i] + bounds->largest < 2 * bounds->largest + 1;
    uint32_t sign = bounds->total ? kplus_opaque(0 - (x[i] >> 31)) : 0;
    uint32_t size = (x[i] ^ sign) - sign;
    if (bounds->largest <= kSmallCoefficient) {
      total += size;
      squares += x[i] * x[i];
    } else {
      tally->total += size;
      tally->squares += (uint64_t)((int64_t)(int32_t)x[i] * (int32_t)x[i]);
    }
  }
  tally->total += total;
  tally->squares += squares;
  // A turn adds at most 2^63, so the sum cannot wrap before this has seen it.
  if (bounds->squares) tally->inside &= ~(uint32_t)(tally->squares >> 63);
}

// 0 if the polynomial is within its bounds. The result is as secret as it is.
KPLUS_INLINE uint32_t excess(const lane_t *poly, const bounds_t *bounds) {
  tally_t tally = {1, 0, 0};
  for (const lane_t *end = poly + (kN - kN % kTallyTurn); poly != end;
       poly += kTallyTurn)
    tally_turn(&tally, poly, kTallyTurn, bounds);
  tally_turn(&tally, poly, kN % kTallyTurn, bounds);
  // A difference has its top bit set if a sum is above its bound.
  uint64_t room = (bounds->total ? bounds->total - tally.total : 0) |
                  (bounds->squares ? bounds->squares - tally.squares : 0);
  return (tally.inside ^ 1) | (uint32_t)(room >> 63);
}

static KPLUS_NOINLINE KPLUS_WORD_ALIGNED uint32_t excess_of_a(const lane_t *a) {
  return excess(a, &kBoundsA);
}

static KPLUS_NOINLINE KPLUS_WORD_ALIGNED uint32_t excess_of_b(const lane_t *b) {
  return excess(b, &kBoundsB);
}

// Fails, which ends the run under way, unless `outside` is 0. A kernel is safe
// on any input, so the checks are made while OTBN runs.
KPLUS_INLINE kplus_status_t accept(kplus_otbn_t *otbn, uint32_t outside) {
  // The caller is told, and valid operands always give 0.
  return kplus_declassified(outside) ? kplus_otbn_fail(otbn, kKplusOutOfRange)
                                     : kKplusOk;
}

#endif  // KPLUS_HOST_RING_NORMS_H_
