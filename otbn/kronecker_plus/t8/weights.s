% from "kronecker_plus/element.inc" import wide as slot
% from "kronecker_plus/weights.inc" import weight
/**
 * Step 2 for t = 8: weight the two elements of block m.
 *
 * weights_m follows forward_outer_m, and leaves the weighted G_0 and G_1 in
 * slots 0 and 1. weights.inc has the algebra and the bounds.
 *
 * These routines run in constant time. The elements are secret.
 *
 * @param[in]  FG0.M: the sign of G_1
 * @param[in]  w3: all ones; w4: zero
 *
 * clobbered registers: w0, w5 to w31
 * clobbered flag groups: FG0
 */
% for m in range(4)
weights_{m}:
  {weight(p, m, 1, slot[1], slot[2])}
  {weight(p, m, 0, slot[0], slot[0])}
  ret

% endfor
