{# The reduction that ring/sneeze.s takes. gen/rings/sneeze.py derives R, and checks the bound. #}
% takes mem
% from "lanes/product.inc" import times_limb
% from "lanes/transpose.inc" import masks
/*
 * Reduction of 32-bit lanes, for any q below 2^16.
 *
 * With R = ceil(2^64 / q), v R modulo 2^64 is about 2^64 times the fractional part
 * of v / q. If f is its upper 16 bits, then v mod q = floor((f + 1) q / 2^16).
 * Four lanes, each alone in a limb, are multiplied by R as one integer.
 *
 * Bounds: a limb also takes a spill of at most 2^32 / q + 2 from the one below.
 * The result is exact, since (v (R q - 2^64) + q spill) / 2^64 + q / 2^16 < 1 for
 * every v below 2^32.
 */

% set constants, fraction_mask, rounding, even, odd = w24, w25, w26, w1, w2
% set reciprocal, modulus = constants.limbs[0], constants.limbs[1]
% set clobbers = "w1, w2, w24 to w26, ACC"

% macro setup()
  /* {reciprocal} = R, {modulus} = q, and {rounding} = 1 in every lane */
  bn.lid   {constants.index}, {mem.reciprocal}(x0)
  bn.lid   {rounding.index}, {mem.rounding}(x0)
  /* {fraction_mask} = a mask of the lowest 16 bits of each limb */
  bn.and   {fraction_mask}, {masks[16]}, {masks[32]}
% endmacro

% macro reduce(x)
  /* {even} and {odd} = the even and the odd lanes of {x}, a limb each */
  bn.and   {even}, {masks[32]}, {x}
  bn.and   {odd}, {masks[32]}, {x} >> 32
  % for lanes in (even, odd)
  /* {lanes} = f, in each limb */
  {times_limb(lanes, lanes, reciprocal)}
  bn.and   {lanes}, {fraction_mask}, {lanes} >> 48
  % endfor
  /* {x} = (f + 1) q / 2^16, in each lane */
  bn.add   {even}, {even}, {rounding}
  bn.add   {x}, {even}, {odd} << 32
  {times_limb(x, x, modulus)}
  bn.and   {x}, {masks[16]}, {x} >> 16
% endmacro
