% takes plan
% from "kronecker_plus/t8/slots.inc" import slot
% from "kronecker_plus/weights.inc" import weight
{step("weights")}
/**
 * Step 2 for t = 8: weight block m.
 *
 * weights_m follows forward_outer_m. G_0 has weight 1 and stays in slot 0, and
 * the weighted G_1 goes to slot 1.
 *
 * These routines run in constant time. The elements are secret.
 *
 * @param[in]  FG0.M: the sign of G_1
 * @param[in]  w3: all ones; w4: zero
 *
 * clobbered registers: w0, w14 to w31
 * clobbered flag groups: FG0
 */
% for m in range(plan.shape.blocks)
weights_{m}:
  {weight(plan, m, 1, slot[1], slot[2])}
  ret

% endfor
