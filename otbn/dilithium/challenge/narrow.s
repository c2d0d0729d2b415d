% from "lanes/basics.inc" import indices, load, store, zero
% from "lanes/transpose.inc" import half_masks, transpose
% from "kronecker_plus/element.inc" import constants, narrow as slot, subtract, widen
% set c = gen.dilithium.challenge
% set plan = gen.dilithium.challenge.ChallengePlan(ring)
% set halves = [slot[:8]|map("first")|list, slot[:8]|map(attribute=1)|list]
{step("setup")}
/**
 * Set up the registers of the challenge routines.
 *
 * @param[out] w2: 2^15 in every 16-bit lane; w1 the same; w0: 1 in every lane
 * @param[out] w3: all ones; w4: zero
 * @param[out] the GPRs that name each slot's two low words
 *
 * clobbered registers: x5, x6, x8, x9, x11, x12, x14, x15, x17, x18, x20, x21,
 *                      x23, x24, x26, x27, x29, x30, w0 to w4
 * clobbered flag groups: FG0
 */
challenge_setup:
% for element in slot
  {indices(element[:2])}
% endfor
  {constants()}
  bn.lid   x0, {mem.narrow_units}(x0)
  bn.rshi  w2, w0, {zero} >> {257 - c.OFFSET.bit_length()}
  bn.mov   w1, w2
  ret

{step("snort")}
/**
 * Transpose slots 0 to 7 in 32-bit lanes: SNORT, and SNEEZE's reordering.
 *
 * A narrow polynomial is 512 bytes: 32-bit word 8g + i holds the coefficients
 * 16g + i and 16g + 8 + i. So slot i gets the coefficients i, i + 8, i + 16, ...
 * in 16-bit lanes, which is row A_i at 2^16.
 *
 * clobbered registers: w0, w5 to w31
 * clobbered flag groups: FG0
 */
narrow_transpose:
  {half_masks()}
  {transpose(halves[0])}
  {transpose(halves[1])}
  ret

/**
 * Kronecker+ with l = 16 and t = 8: evaluate a narrow polynomial at the eight
 * points 2^(2 + 128k), modulo 2^512 + 1, into slots 0 to 7.
 *
 * Bounds: each lane less its offset is at most {c.SMALL_BOUND} in size. The values are
 * positive, with tops below 2^10.
 *
 * This routine runs in constant time. Coefficients are secret.
 *
 * @param[in]  x2: the narrow polynomial
 * @param[in]  w1: its offset, in every lane
 * @param[in]  the registers of challenge_setup
 *
 * clobbered registers: w0, w5 to w31
 * clobbered flag groups: FG0, FG1
 */
narrow_forward:
  {load(halves[0] + halves[1], 0, "x2")}
  jal      x1, narrow_transpose
  {step("weights")}
  /* Row 0 takes {plan.lift} (2^512 + 1) too, which makes every value positive. */
  bn.addi  w{slot[0][0]}, w{slot[0][0]}, {plan.lift}
% for row in slot[:8]
  /* (A_{loop.index0} - offset) 2^{plan.weights[loop.index0]} */
  {subtract(row, row[:2], [1, 1])}
  {widen(row if plan.reaches_top[loop.index0] else row[:2], plan.weights[loop.index0])}
% endfor
  bn.addi  w{slot[0][2]}, w{slot[0][2]}, {plan.lift}
  jal      x1, forward_inner
  ret

/**
 * Multiply a narrow polynomial by the transformed challenge, in place.
 *
 * Bounds: as narrow_forward, and c has at most {c.WEIGHT} terms of 1 or -1, so each
 * coefficient of the product fits its lane with the offset added.
 *
 * This routine runs in constant time. Both operands are secret.
 *
 * @param[in]  x2: the narrow polynomial
 * @param[in]  w1: its offset, and w2: the product's, in every lane
 * @param[in]  dmem[challenge_values]: from challenge_transform
 * @param[in]  the registers of challenge_setup
 *
 * clobbered registers: x4, w0, w1, w3 (left all ones), w5 to w31, ACC
 * clobbered flag groups: FG0, FG1
 */
narrow_product:
  jal      x1, narrow_forward
  li       x4, {mem.challenge_values}
  jal      x1, multiply
  jal      x1, backward_inner
% for row in slot[:8]
  {step("unweight")}
  /* Row {loop.index0} is this times 2^{plan.unweights[loop.index0]}. */
  {widen(row, plan.unweights[loop.index0])}
  {step("sneeze")}
  /* The offset absorbs the top. A carry out of the sum is 2^512 = -1. */
  bn.sub   w0, w2, w{row[2]}
  bn.add   w{row[0]}, w{row[0]}, w0
  bn.addc  w{row[1]}, w{row[1]}, w2
  bn.subb  w{row[0]}, w{row[0]}, {zero}
% endfor
  jal      x1, narrow_transpose
  {store(halves[0] + halves[1], 0, "x2")}
  ret
