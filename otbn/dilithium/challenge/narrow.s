{# `plan` is a ChallengePlan. The image provides narrow_load and narrow_store. #}
% takes plan, mem
% from "lanes/basics.inc" import indices, zero
% from "lanes/integer.inc" import subtract, widen
% from "kronecker_plus/element.inc" import constants
% from "kronecker_plus/t32/slots.inc" import block, slot
% set c = gen.dilithium.challenge
% set units, offset, product_offset = w0, w1, w2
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
  {indices(slot|map(attribute="words"))}
  {constants()}
  /* {units} = 1 in every 16-bit lane, and {offset} = {product_offset} = 2^15 in every lane */
  bn.lid   {units.index}, {mem.narrow_units}(x0)
  bn.rshi  {product_offset}, {units}, {zero} >> {257 - c.OFFSET.bit_length()}
  bn.mov   {offset}, {product_offset}
  ret

{step("snort")}
/**
 * Kronecker+ with l = 16 and t = 8: evaluate a small polynomial at the eight
 * points 2^(2 + 128k), modulo 2^512 + 1, into slots 0 to 7.
 *
 * Bounds: each lane less its offset is at most {c.SMALL_BOUND} in size. The values are
 * positive, with tops below 2^10.
 *
 * This routine runs in constant time. Coefficients are secret.
 *
 * @param[in]  x2: the polynomial, as narrow_load takes it
 * @param[in]  w1: its offset, in every lane
 * @param[in]  the registers of challenge_setup
 *
 * clobbered registers: w0, w5 to w31
 * clobbered flag groups: FG0, FG1
 */
narrow_forward:
  jal      x1, narrow_load
  {step("weights")}
  /* Row 0 takes {plan.lift} (2^512 + 1) too, which makes every value positive. */
  bn.addi  {slot[0].words[0]}, {slot[0].words[0]}, {plan.lift}
% for row in block
  /* (A_{loop.index0} - offset) 2^{plan.weights[loop.index0]} */
  {subtract(row, row.words, words(offset, offset))}
  {widen(row if plan.reaches_top[loop.index0] else row.words, plan.weights[loop.index0])}
% endfor
  /* The rest of that multiple. */
  bn.addi  {slot[0].top}, {slot[0].top}, {plan.lift}
  jal      x1, forward_inner
  ret

/**
 * Multiply a small polynomial by the transformed challenge. The product is narrow,
 * and takes the polynomial's place.
 *
 * Bounds: as narrow_forward, and c has at most {c.WEIGHT} terms of 1 or -1, so each
 * coefficient of the product fits its lane with the offset added.
 *
 * This routine runs in constant time. Both operands are secret.
 *
 * @param[in]  x2: the polynomial, as narrow_load takes it
 * @param[in]  w1: its offset, and w2: the product's, in every lane
 * @param[in]  dmem[challenge_values]: from challenge_transform
 * @param[in]  the registers of challenge_setup
 *
 * clobbered registers: x3, x4, w0, w1, w3 (left all ones), w5 to w31, ACC
 * clobbered flag groups: FG0, FG1
 */
narrow_product:
  jal      x1, narrow_forward
  li       x4, {mem.challenge_values}
  jal      x1, multiply
  jal      x1, backward_inner
% for row in block
  {step("unweight")}
  /* Row {loop.index0} is 2^{plan.unweights[loop.index0]} times slot {loop.index0}. */
  {widen(row, plan.unweights[loop.index0])}
  {step("sneeze")}
  /* {row.words} takes the offset, less the top. A carry out is 2^512 = -1. */
  % set low, high = row.words
  bn.sub   w0, {product_offset}, {row.top}
  bn.add   {low}, {low}, w0
  bn.addc  {high}, {high}, {product_offset}
  bn.subb  {low}, {low}, {zero}
% endfor
  jal      x0, narrow_store
