% from "lanes/basics.inc" import load, store
% from "kronecker_plus/element.inc" import wide as slot
% from "kronecker_plus/unweight.inc" import untwiddle, unweight
{step("unweight")}
/**
 * Step 6, first part, for t = 8: take the weights off block m and store it.
 *
 * untwiddle_m follows backward_inner. unweight.inc has the algebra.
 *
 * Bounds: the stored tops lie in [-2, 1].
 *
 * These routines run in constant time. The elements are secret.
 *
 * @param[in]  x3: where the block goes
 * @param[in]  w3: all ones; w4: zero; x5 to x31: their own numbers
 *
 * clobbered registers: w0, w5 to w31
 * clobbered flag groups: FG0
 */
% for m in range(4)
untwiddle_{m}:
  % for x in (slot[0], slot[2])
  {untwiddle(p, m, loop.index0, slot[1], x)}
  {store(slot[1], element_bytes * loop.index0, "x3")}
  % endfor
  ret

% endfor
/**
 * Step 6, second part: the last weights, in place.
 *
 * Element i of block s becomes the biased lanes of t times row i + 2s of the
 * product. unweight.inc has the bounds.
 *
 * This routine runs in constant time. The elements are secret.
 *
 * @param[in]  x2: the four blocks, after backward_outer
 * @param[in]  x5 to x31: their own numbers
 *
 * clobbered registers: x3, w5 to w21, w31
 * clobbered flag groups: FG0
 */
unweight:
  bn.lid   x31, {mem.lane_bias}(x0)
  addi     x3, x2, 0
  loopi    2
% for s in range(4)
    {load(slot[0], block_bytes * s, "x3")}
    {unweight(p, s, slot[1][:8], slot[0], 31)}
    {step("unweight")}
    {store(slot[1][:8], block_bytes * s, "x3")}
% endfor
    addi     x3, x3, {element_bytes}
  endloop
  ret
