% from "lanes/basics.inc" import zero
% from "lanes/integer.inc" import add_word, subtract_word
% from "kronecker_plus/packed_rows.inc" import add_twiddled, even_lanes, lift_top, lift_word
% from "kronecker_plus/packed_rows.inc" import load_rows
/*
 * The outer forward butterflies, on the packed rows that snort leaves.
 *
 * No odd lane of those is zero, so a word negates its even lanes with no borrow.
 *
 * Bounds: each word of P is below 2^248, and above 2^223 once its even lanes are
 * negated. So neither the lift nor the top bits of 2^16 P carry out of the word
 * that they meet. The top of G_i is otherwise at most 2^8 in size.
 */

{#
  g = G_i of block m, from the SNORTed polynomial at x2. For odd m, `even_lane_mask` must have run.
  Leaves the sign of g in FG0.M, and clobbers w0 and the words of the element `spare`.
#}
% macro forward_outer(plan, m, i, g, spare)
  % set row = spare.words
  {load_rows(plan, m, i, g, row)}
  % if m is odd
  /* Negate the even lanes of {g.words} and {row}. */
    % for word in words(g.words, row)
  bn.xor   {word}, {word}, {even_lanes}
  bn.sub   {word}, {word}, {even_lanes}
    % endfor
  % endif
  % if i == 0
  {lift_word(g, plan.lifts[m])}
  % endif
  {add_twiddled(g, row, plan.outer_shift, m)}
  % if m is odd
  /* That flag makes the top, {g.top}. */
  {(add_word if m < 2 else subtract_word)(g.top, zero, zero, first=false)}
  % endif
  % if i == 0
  {lift_top(g, plan.lifts[m])}
  % endif
% endmacro
