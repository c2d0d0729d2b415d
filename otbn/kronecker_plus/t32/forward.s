% takes plan
% from "kronecker_plus/forward_outer.inc" import forward_outer
% from "kronecker_plus/packed_rows.inc" import even_lane_mask
% from "kronecker_plus/t32/slots.inc" import slot, spare
% from "kronecker_plus/weights.inc" import weight
{step("forward")}
/**
 * Steps 2 and 3 for t = 32: evaluate a polynomial at the eight points of a block.
 *
 * forward_block_m leaves the block in slots 0 to 7, in the order of
 * forward_inner. For odd m every value is negated.
 *
 * Bounds: the values are positive, with tops below 2^10 (2^5 for odd m).
 *
 * These routines run in constant time. The polynomial is secret.
 *
 * @param[in]  x2: the SNORTed polynomial, which is left as it is
 * @param[in]  w3: all ones; w4: zero; x5 to x31: their own numbers
 *
 * clobbered registers: w0, w1, w5 to w31
 * clobbered flag groups: FG0, FG1
 */
% for m in range(plan.shape.blocks)
forward_block_{m}:
  % if m is odd
  {even_lane_mask()}
  % endif
  {forward_outer(plan, m, 0, slot[0], spare)}
  % for i in range(1, plan.shape.block_size)
  {forward_outer(plan, m, i, spare, slot[i])}
  {weight(plan, m, i, slot[i], spare)}
  % endfor
  {step("forward")}
  jal      x1, forward_inner
  ret

% endfor
