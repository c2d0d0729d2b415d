{# `unweight` is the macro for the last shift, as in kronecker_plus/unweight.inc. #}
% takes plan, mem, unweight
% from "lanes/basics.inc" import load, store
% from "kronecker_plus/element.inc" import butterfly, quarter_turn
% from "kronecker_plus/t32/slots.inc" import slot
% from "kronecker_plus/t32/tops.inc" import take_top
% set shape = plan.shape
% set tops, bias, row = span(w26, w29).below(shape.blocks), w30, slot[5].words
{step("backward")}
/**
 * Steps 5 and 6, second parts: the outer backward butterflies across {shape.blocks} blocks
 * of eight elements, and the last weights.
 *
 * H_s is the sum over the blocks m of G_i / {"I" if shape.blocks == 4 else "(-1)"}^(ms). It is a power of two times
 * row i + 8s of the product, which replaces element i of block s.
 *
 * Bounds: the tops lie in [-2, 1] under their offsets. A row's lanes are biased,
 * and lie in [0, 2^{shape.l}).
 *
 * This routine runs in constant time. The elements are secret.
 *
 * @param[in]  x2: the untwiddled blocks, one after another
 * @param[in]  w3: all ones; w4: zero; x5 to x31: their own numbers
 *
 * clobbered registers: x3, w0, w5 to w21, w26 to w30
 * clobbered flag groups: FG0, FG1
 */
backward_outer:
  /* {tops} = the tops of the blocks, and {bias} = the bias */
  {load(tops, shape.tops_offset, x2, shape.block_bytes)}
  bn.lid   {bias.index}, {mem.lane_bias}(x0)
  addi     x3, x2, 0
  loopi    {shape.block_size}
    /* Slot m = G_i of block m, which is called Gm below. */
% for m in range(shape.blocks)
    {load(slot[m].words, shape.block_bytes * m, x3)}
    {take_top(slot[m].top, tops[m])}
% endfor
% if shape.blocks == 4
    /* G0 + G2 @0, G0 - G2 @4, G1 + G3 @1, (G1 - G3)/I @2. */
    {butterfly(slot[0], slot[4], slot[0], slot[2])}
    {butterfly(slot[1], slot[2], slot[1], slot[3])}
    {quarter_turn(slot[2])}
    /* H0@0, H2@3, H1@4, H3@1. */
    {butterfly(slot[0], slot[3], slot[0], slot[1])}
    {butterfly(slot[4], slot[1], slot[4], slot[2].turned)}
  % set sums = [slot[0], slot[4], slot[3], slot[1]]
% else
    /* H0@0, H1@4. */
    {butterfly(slot[0], slot[4], slot[0], slot[1])}
  % set sums = [slot[0], slot[4]]
% endif
    /* The tops' offsets cancel in all but H0. */
    bn.subi  {slot[0].top}, {slot[0].top}, {shape.blocks * plan.top_offset}
% for h in sums
    {unweight(plan, loop.index0, row, h, bias)}
    {step("unweight")}
    {store(row, shape.block_bytes * loop.index0, x3)}
% endfor
    addi     x3, x3, {shape.element_bytes}
  endloop
  ret
