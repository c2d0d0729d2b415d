{# gen/strided.py derives the corrections, and checks the bounds. #}
% takes plan, mem
% from "lanes/basics.inc" import zero
% from "kronecker_plus/element.inc" import ones
% from "kronecker_plus/packed_rows.inc" import add_twiddled, even_lane_mask, even_lanes
% from "kronecker_plus/packed_rows.inc" import lift_top, lift_word, load_rows
% from "kronecker_plus/t32/slots.inc" import block, spare
% from "kronecker_plus/weights.inc" import weight
{# The last top is free until the last element is weighted. #}
% set correction = words(w2, block[-1].top)

{# g = G_i of block m. Clobbers w0 and `row`. #}
% macro outer(m, i, g, row)
  {load_rows(plan, m, i, g, row)}
  % if m is odd
  /* Complement the even lanes of {g.words} and {row}. */
    % for word in words(g.words, row)
  bn.xor   {word}, {word}, {even_lanes}
    % endfor
  % endif
  % if i == 0
  {lift_word(g, plan.lifts[m])}
  % endif
  {add_twiddled(g, row, plan.outer_shift, m)}
  % if m == 1
  /* {g} = {g.words} + 2^512 - {correction} - the carry */
  bn.subb  {g.words[0]}, {g.words[0]}, {correction[0]}
  bn.subb  {g.words[1]}, {g.words[1]}, {correction[1]}
  bn.subb  {g.top}, {zero}, {ones}
  % elif m == 3
  /* {g} = {g.words} + {correction} + the borrow */
  bn.addc  {g.words[0]}, {g.words[0]}, {correction[0]}
  bn.addc  {g.words[1]}, {g.words[1]}, {correction[1]}
  bn.addc  {g.top}, {zero}, {zero}
  % endif
  % if i == 0
  {lift_top(g, plan.lifts[m])}
  % endif
% endmacro

{step("forward")}
/**
 * Steps 2 and 3: evaluate a polynomial at the eight points of a block.
 *
 * forward_block_m leaves the block in slots 0 to 7, in the order of
 * forward_inner. For odd m every value is negated.
 *
 * The odd blocks need the even lanes negated, and a row may be zero, so that
 * could borrow. They complement those lanes instead, which leaves each G_i too
 * large by one constant. A correction from a table takes it off. The same chain
 * takes in the flag that left the words at weight 2^512, which is -1.
 *
 * Bounds: coefficients lie in [0, q). So each word of a row is below 2^248, and
 * above 2^223 once complemented, and neither the lift nor the top bits of 2^16 P
 * carry out of it. The values are positive, with tops below 2^10.
 *
 * These routines run in constant time. The polynomial is secret.
 *
 * @param[in]  x2: the polynomial in strided order, which is left as it is
 * @param[in]  w3: all ones; w4: zero; x5 to x31: their own numbers
 *
 * clobbered registers: w0 to w2, w5 to w31
 * clobbered flag groups: FG0, FG1
 */
% for m in range(plan.shape.blocks)
forward_block_{m}:
  % if m is odd
    % set table = mem["correction_" ~ m]
  {even_lane_mask()}
  /* {correction} = the correction */
  bn.lid   x0, {table}(x0)
  bn.mov   {correction[0]}, w0
  bn.lid   {correction[1].index}, {table + 32}(x0)
  % endif
  {outer(m, 0, block[0], spare.words)}
  % for i in range(1, plan.shape.block_size)
  {outer(m, i, spare, block[i].words)}
  {weight(plan, m, i, block[i], spare)}
  % endfor
  {step("forward")}
  /* forward_inner returns to the caller. */
  jal      x0, forward_inner

% endfor
