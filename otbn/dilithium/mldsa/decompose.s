{# `plan` is an MldsaPlan, which checks the reciprocal for every r. #}
% takes ring, plan, mem
% from "lanes/fields.inc" import pack
% from "lanes/product.inc" import times_limb
% from "dilithium/fraction.inc" import integer_mask, middle_mask, top_mask, unit with ring
% from "dilithium/fraction.inc" import to_doubled_integers with ring
% set r, high, constants, lift, doubled_mask = w5, w6, w22, w23, w24
% set one_lift, reciprocal, four_gamma2, _ = constants.limbs
{step("sneeze")}
/**
 * Decompose w, and pack its high bits (FIPS 204, Algorithms 36 and 28).
 *
 * decompose_wB is for a w1 of B bits. With r = (w + gamma2) mod q, the high part
 * r1 is the quotient of r - 1 by 2 gamma2, or 0 for r = 0, and r0 + gamma2 is
 * r - 2 gamma2 r1. This also covers the standard's case where r1 wraps to 0.
 *
 * The low part is given as v = 2 (r0 + gamma2) - [r1 != 0], in [0, 4 gamma2].
 * Adding e to w, for |e| <= gamma2, changes r1 exactly when v + 2e leaves that range.
 *
 * These routines run in constant time. w is secret.
 *
 * @param[in]  dmem[poly_a]: w, from intt_fractions; replaced by v, a word each
 * @param[out] dmem[poly_b]: r1, packed, in B words of 32 bytes
 * @param[in]  the registers of ntt_setup
 *
 * clobbered registers: x2 to x4, w0 to w2, w5 to w12, w22 to w24, ACC
 * clobbered flag groups: FG0
 */
% for bits, parts in plan.decompositions.items()
decompose_w{bits}:
  bn.lid   {constants.index}, {mem["rounding_w" ~ bits]}(x0)
  /* {lift} = the fraction of gamma2 = {parts.gamma2}, and the bias, in every lane */
  {times_limb(lift, unit, one_lift)}
  /* {doubled_mask} = bits 1 to 23 of every lane */
  bn.add   {doubled_mask}, {integer_mask}, {integer_mask}
  li       x2, {mem.poly_a}
  li       x3, {mem.poly_b}
  % call pack(bits, high)
  /* {r} = 2r, for the next eight coefficients */
  bn.lid   {r.index}, 0(x2)
  bn.add   {r}, {r}, {lift}
  {to_doubled_integers(r, doubled_mask)}
  /* {high} = r1 = ceil(r/{parts.unit}) {parts.reciprocal} div 2^{parts.shift}. {top_mask} has 255 in every lane. */
  bn.add   w0, {r}, {top_mask}
  bn.and   w0, {middle_mask}, w0 >> 8
  {times_limb(w0, w0, reciprocal)}
  bn.and   {high}, {top_mask}, w0 >> {parts.shift}
  /* v = 2r - 4 gamma2 r1 - (r1 + 255) div 256 */
  {times_limb(w0, high, four_gamma2)}
  bn.sub   {r}, {r}, w0
  bn.add   w0, {high}, {top_mask}
  bn.and   w0, {unit}, w0 >> 8
  bn.sub   {r}, {r}, w0
  bn.sid   {r.index}, 0(x2++)
  % endcall
  ret

% endfor
