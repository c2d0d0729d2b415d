// Sums modulo q, in constant time and with no division.
//
// If kLazy is set, a sum is only reduced at its end. It is then at most kBias
// in size, which is a multiple of q below 2^30, or else q is a power of two and
// the sum may wrap. Otherwise q is too large for that, and each step reduces.

#ifndef KPLUS_HOST_RING_RESIDUES_H_
#define KPLUS_HOST_RING_RESIDUES_H_

// x in [-q, q), taken to [0, q).
KPLUS_INLINE uint32_t lifted(uint32_t x) {
  return x + (kQ & kplus_opaque(0 - (x >> 31)));
}

// sum + x or sum - x. Unless kLazy is set, all three are in [0, q).
KPLUS_INLINE uint32_t combined(uint32_t sum, uint32_t x, bool subtract) {
  if (kLazy) return subtract ? sum - x : sum + x;
  return lifted(subtract ? sum - x : sum + x - kQ);
}

// A sum from `combined`, in [0, q). The quotient is exact up to 2 kBias.
KPLUS_INLINE uint32_t reduced(uint32_t sum) {
  if (!kLazy) return sum;
  if ((kQ & (kQ - 1)) == 0) return sum & (kQ - 1);
  uint32_t positive = sum + kBias;
  uint32_t high = (uint32_t)((uint64_t)positive * kReciprocal >> 32);
  return positive - (high >> kReciprocalShift) * kQ;
}

#endif  // KPLUS_HOST_RING_RESIDUES_H_
