% takes mem
% from "lanes/basics.inc" import indices, zero
% from "lanes/transpose.inc" import half_masks, narrow_mask
% from "mlkem/fraction.inc" import bias, low_halves, low_lanes, multipliers, seed_mask, unit
% set bias_bit = gen.mlkem.fraction.BIAS_BIT
{step("setup")}
/**
 * Set up the registers that the other routines expect, and do not change:
 * x5 to x8, w4 and w24 to w31.
 *
 * clobbered registers: x5 to x8, w0, w4, w24 to w31
 * clobbered flag groups: FG0
 */
setup:
  {indices(span(w5, w8))}
  bn.xor   {zero}, {zero}, {zero}
  {half_masks()}
  {narrow_mask()}
  /* {seed_mask} = the low 16 bits of every limb, and {unit} = 1 in every lane */
  bn.and   {seed_mask}, {low_halves}, {low_lanes}
  bn.add   {unit}, {low_lanes}, {low_lanes}
  bn.xor   {unit}, {unit}, {low_lanes}
  /* {bias} = the bias in every lane, 2^{bias_bit} */
  bn.rshi  {bias}, {unit}, {zero} >> {256 - bias_bit}
  /* {multipliers} = q, 1/q mod 2^64, and the fractions of 1 in 64 and in 32 bits */
  bn.lid   x0, {mem.multipliers}(x0)
  bn.mov   {multipliers}, w0
  ret
