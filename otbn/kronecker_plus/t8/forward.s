% takes plan
% from "lanes/basics.inc" import store
% from "kronecker_plus/element.inc" import butterfly
% from "kronecker_plus/forward_outer.inc" import forward_outer
% from "kronecker_plus/packed_rows.inc" import even_lane_mask
% from "kronecker_plus/t8/slots.inc" import slot
{step("forward")}
/**
 * Step 3, first part, for t = 8: the outer forward butterflies of block m.
 *
 * forward_outer_m leaves G_0 in slot 0 and G_1 in slot 2, with the sign of G_1
 * in FG0.M.
 *
 * These routines run in constant time. The polynomial is secret.
 *
 * @param[in]  x2: the SNORTed polynomial, which is left as it is
 * @param[in]  w3: all ones; w4: zero; x5 to x31: their own numbers
 *
 * clobbered registers: w0, w1, w5 to w31
 * clobbered flag groups: FG0
 */
% for m in range(plan.shape.blocks)
forward_outer_{m}:
  % if m is odd
  {even_lane_mask()}
  % endif
  {forward_outer(plan, m, 0, slot[0], slot[1])}
  {forward_outer(plan, m, 1, slot[2], slot[1])}
  ret

% endfor
/**
 * Step 3, second part: the one inner butterfly.
 *
 * Stores slot 0 + slot 1 and slot 0 - slot 1, nine words each: the polynomial's
 * values at the points m and m + 4, negated for odd m.
 *
 * Bounds: the values are positive, with tops below 2^10.
 *
 * This routine runs in constant time. The elements are secret.
 *
 * @param[in]  x3: where the block goes
 * @param[in]  x5 to x31: their own numbers
 *
 * clobbered registers: w5 to w13, w23 to w31
 * clobbered flag groups: FG0, FG1
 */
forward_inner:
  {butterfly(slot[0], slot[2], slot[0], slot[1])}
  {store([slot[0], slot[2]], 0, x3)}
  ret
