% takes plan, mem
% from "kronecker_plus/element.inc" import shift
% from "kronecker_plus/t32/slots.inc" import slot, spare
% from "ring/outer.inc" import begin_block, outer with plan, mem
% set shape = plan.shape
{step("forward")}
/**
 * Steps 2 and 3: evaluate a polynomial at the eight points of a block.
 *
 * Within block m, X^i = 2^(li/t) w^(mi) (w^B)^(ik). The first two factors are the
 * weight and the outer twiddle, and make one shift of G_i. The third is left to
 * the inner butterflies.
 *
 * forward_block_m leaves the block in slots 0 to 7, in the order of
 * forward_inner. For odd m every value is negated.
 *
 * Bounds: G_0 takes a multiple of M, called the lift. It reaches every value, and
 * makes them all positive, with tops of at most {plan.evaluations|map(attribute="high")|max|int}.
 *
 * These routines run in constant time. The polynomial is secret.
 *
 * @param[in]  x2: the SNORTed polynomial, which is left as it is
 * @param[in]  w3: all ones; w4: zero; x5 to x31: their own numbers
 *
 * clobbered registers: w0 to w2, w5 to w31
 * clobbered flag groups: FG0, FG1
 */
% for m in range(shape.blocks)
forward_block_{m}:
  {begin_block(m)}
  {outer(m, 0, spare, slot[0].words)}
  {step("weights")}
  /* G_0 has no weight, but its top is folded in. 2^512 is -1, so this adds {plan.lifts[m]}. */
  bn.subi  {spare.top}, {spare.top}, {plan.lifts[m]}
  {shift(slot[0], spare, 0, "FG0")}
  /* With {plan.lifts[m]} 2^512, that makes the lift. */
  bn.addi  {slot[0].top}, {slot[0].top}, {plan.lifts[m]}
  % for i in range(1, shape.block_size)
  {outer(m, i, spare, slot[i].words)}
  {step("weights")}
  {shift(slot[i], spare, plan.weights[m][i], "FG0" if plan.outer_values[m].low < 0 else none)}
  % endfor
  {step("forward")}
  jal      x1, forward_inner
  ret

% endfor
