// What a ring's generated source, ring_NAME.c, states before it includes the
// rest of this folder. Those files are compiled once for each ring, so that
// every size and stride is a constant.
//
//   lane_t, residue_t    A signed coefficient of an operand, and an unsigned
//                        one of a product. Both have 16 bits, or both 32.
//   kN, kQ               The ring's degree and modulus.
//   kWrapSign, kWrapX    X^n = kWrapSign + kWrapX X.
//   kBoundsA, kBoundsB   What the operands are checked against.
//   kEntry, kPolyA, kPolyB, kPolyResult
//                        The kernel, and its addresses in DMEM.
//   kOperandLanes        How many lanes the kernel reads of each operand.
//   kResultLanes         How many of its result can be other than zero.
//   kPadded              Whether it takes each operand's upper half as zero.
//
// The rest matters only to a ring that is not the kernel's own.
//
//   kRunCount, kRuns     The runs. A sum of products has no table.
//   kParts, kMostSummed  How many parts an operand is cut into, and the most
//                        that one run adds up.
//   kCentreA, kCentreB   Whether such a sum is centred modulo q again.
//   kSumCount            The length of the sum of the runs' results.
//   kLazy, kBias, kReciprocal, kReciprocalShift
//                        How that sum is reduced. See residues.h.

#ifndef KPLUS_HOST_RING_DESCRIPTION_H_
#define KPLUS_HOST_RING_DESCRIPTION_H_

#include "../otbn_handle.h"
#include "../stack.h"

// Limits on the sizes of a polynomial's coefficients. A sum that the ring does
// not name has 0, and is not checked.
typedef struct bounds {
  uint32_t largest;  // Of any one. At most 2^30.
  uint64_t total;    // Of their sum.
  uint64_t squares;  // Of the sum of their squares. At most 2^62.
} bounds_t;

// A run multiplies the sum of `count` parts of a by that of the same parts of
// b. Its result, taken at X^kParts, is added times X^j for the first `plus` of
// the exponents j, and subtracted so for the next `minus`.
typedef struct run {
  uint8_t count, plus, minus;
  uint8_t parts[8];
  uint8_t exponents[8];
} run_t;

#endif  // KPLUS_HOST_RING_DESCRIPTION_H_
