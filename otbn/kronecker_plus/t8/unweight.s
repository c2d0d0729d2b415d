% takes plan, mem
% from "lanes/basics.inc" import load, store
% from "kronecker_plus/t8/slots.inc" import slot
% from "kronecker_plus/untwiddle.inc" import untwiddle
% from "kronecker_plus/unweight.inc" import unweight
% set shape, row, bias = plan.shape, slot[1].words, w31
{step("unweight")}
/**
 * Step 6, first part, for t = 8: take the weights off block m and store it.
 *
 * untwiddle_m follows backward_inner.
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
% for m in range(shape.blocks)
untwiddle_{m}:
  % for x in (slot[0], slot[2])
  {untwiddle(plan, m, loop.index0, slot[1], x)}
  {store(slot[1], shape.element_bytes * loop.index0, x3)}
  % endfor
  ret

% endfor
/**
 * Step 6, second part: the last weights, in place.
 *
 * Element i of block s becomes the biased lanes of t times row i + 2s of the
 * product.
 *
 * Bounds: the biased lanes lie in [0, 2^64).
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
  bn.lid   {bias.index}, {mem.lane_bias}(x0)
  addi     x3, x2, 0
  loopi    {shape.block_size}
% for s in range(shape.blocks)
    {load(slot[0], shape.block_bytes * s, x3)}
    {unweight(plan, s, row, slot[0], bias)}
    {step("unweight")}
    {store(row, shape.block_bytes * s, x3)}
% endfor
    addi     x3, x3, {shape.element_bytes}
  endloop
  ret
