{# `plan` is an MldsaPlan. #}
% takes ring, plan, mem
% from "lanes/basics.inc" import zero
% from "dilithium/fraction.inc" import even_lanes, scale, split with ring
% set m, c = gen.dilithium.mldsa, gen.dilithium.challenge
% set offset, product_offset = w1, w2
% set a, b, w, low_halves, factor = w5, w6, w7, w8, w9
{require(plan.t1_offset == c.OFFSET + 1, "the offset of c t1 must be one above the usual")}
{step("setup")}
/**
 * Build c, and prepare it for any number of calls of rebuild.
 *
 * This routine runs in constant time.
 *
 * @param[in]  x7, dmem[poly_b]: as sample_in_ball takes them
 * @param[out] dmem[challenge_values], dmem[challenge_sums]
 *
 * clobbered registers: x2 to x31, w0 to w31, ACC, MOD
 * clobbered flag groups: FG0, FG1
 */
rebuild_prepare:
  jal      x1, sample_in_ball
  jal      x1, challenge_setup
  /* B takes the offset {plan.sums_offset}. */
  bn.lid   x5, {mem.sums_offsets}(x0)
  bn.mov   {product_offset}, w5
  jal      x0, challenge_t1_prepare

/**
 * The verifier's w = INTT(poly_a) - 2^{m.T0_BITS} c t1 (FIPS 204, Algorithm 8, line 9).
 *
 * c t1 is A + 256 B, for A = c (t1 - 512) and the B of challenge_t1_prepare.
 * Their offsets add up to {plan.t1_offset} + 256 * {plan.sums_offset} = q, and so vanish.
 *
 * Bounds: poly_a is as intt_fractions takes it and leaves it. t1 may have any
 * fields.
 *
 * This routine runs in constant time.
 *
 * @param[in]  dmem[poly_b]: t1, packed; destroyed
 * @param[in]  dmem[challenge_values], dmem[challenge_sums]: from rebuild_prepare
 * @param[out] the registers of ntt_setup
 *
 * clobbered registers: x2 to x31, w0 to w31, ACC
 * clobbered flag groups: FG0, FG1
 */
rebuild:
  jal      x1, challenge_setup
  /* A takes the offset {plan.t1_offset}. */
  bn.add   {product_offset}, {product_offset}, w0
  li       x3, {mem.poly_b}
  li       x2, {mem.poly_b}
  jal      x1, unpack_{m.T1_BITS}
  /* {offset} = 512 in every lane */
  bn.lid   x0, {mem.narrow_units}(x0)
  bn.rshi  {offset}, w0, {zero} >> {257 - c.T1_OFFSET.bit_length()}
  li       x2, {mem.poly_b}
  jal      x1, narrow_product
  jal      x1, intt_fractions

  {step("sneeze")}
  /* {low_halves} masks the even 16-bit lanes, and {factor.limbs[0]} = the fraction of -2^{m.T0_BITS}. */
  bn.xor   {low_halves}, {even_lanes}, {even_lanes} << 16
  bn.lid   {factor.index}, {mem.t1_factor}(x0)
  li       x2, {mem.poly_a}
  li       x3, {mem.poly_b}
  loopi    16
    bn.lid   {b.index}, {mem.challenge_sums - mem.poly_b}(x3)
    bn.lid   {a.index}, 0(x3++)
% for a_lanes, b_lanes in ((a, b), (a.right(16), b.right(16)))
    /* w0 = eight coefficients of c t1 + q, from the {loop.cycle("even", "odd")} 16-bit lanes */
    bn.and   w0, {low_halves}, {a_lanes}
    bn.and   w1, {low_halves}, {b_lanes}
    bn.add   w0, w0, w1 << 8
    {split(w0)}
    {scale(w0, [factor.limbs[0]])}
    bn.lid   {w.index}, 0(x2)
    bn.add   {w}, {w}, w0
    bn.sid   {w.index}, 0(x2++)
% endfor
  endloop
  ret
