{#
  A reduction as kronecker_plus/sneeze.inc describes it. gen/rings/sneeze.py derives k and R, and
  the range of a lane.
#}
% takes plan, mem
% from "lanes/transpose.inc" import half_masks, masks
% set k, field = plan.reduction.k, plan.reduction.field
/*
 * Reduction of 64-bit lanes, for any q up to 2^30.
 *
 * With R = ceil(2^k / q), v R modulo 2^k is about 2^k times the fractional part of
 * v / q. If f is its upper 32 bits, then v mod q = floor((f q + q) / 2^32). Here
 * k = {k}, which is the most whole bytes that keep R in a limb.
 *
 * Bounds: the result is exact, since v (R q - 2^k) / 2^k + q / 2^32 < 1 for every
 * biased lane v.
 */

% set fraction_mask, constants, rounding, fractions, odd = w23, w24, w26, span(w13, w16), w1
% set reciprocal, modulus = constants.limbs[0], constants.limbs[1]
% set clobbers = "w1, w13 to w16, w23, w24, w26, w29 to w31, ACC"

% macro setup()
  {half_masks()}
  /* {reciprocal} = R, {modulus} = q, and {rounding} = q in every limb */
  bn.lid   {constants.index}, {mem.reciprocal}(x0)
  bn.lid   {rounding.index}, {mem.rounding}(x0)
  /* {fraction_mask} = a mask of the lowest 32 bits of limbs 0 and 2 */
  bn.and   {fraction_mask}, {masks[32]}, {masks[64]}
% endmacro

{# y = f q + q in each limb, for limbs 0 and 2 of `first` and `second` in turn. #}
% macro _scale(y, first, second)
  /* {y} = f q + q, for the f in {first.limbs[0]}, {second.limbs[0]}, {first.limbs[2]} and {second.limbs[2]} */
  bn.mulqacc.z {first.limbs[0]}, {modulus}, 0
  bn.mulqacc   {second.limbs[0]}, {modulus}, 64
  bn.mulqacc   {first.limbs[2]}, {modulus}, 128
  bn.mulqacc.wo {y}, {second.limbs[2]}, {modulus}, 192
  bn.add   {y}, {y}, {rounding}
% endmacro

{# y = the eight 64-bit `lanes`, reduced to [0, q). #}
% macro reduce(y, lanes)
  % for f in fractions
    % set lower, upper = lanes[loop.index0], lanes[loop.index0 + 4]
  /* {f.limbs[0]} and {f.limbs[2]} = the f of {lower} and of {upper} */
  bn.mulqacc.z {lower}, {reciprocal}, 0
  bn.mulqacc.wo {f}, {upper}, {reciprocal}, 128
  bn.and   {f}, {fraction_mask}, {f} >> {field}
  % endfor
  {_scale(y, fractions[0], fractions[2])}
  {_scale(odd, fractions[1], fractions[3])}
  /* The upper halves of those limbs are the even and the odd lanes of {y}. */
  bn.and   {y}, {masks[32]}, {y} >> 32
  bn.and   {odd}, {odd}, {masks[32]} << 32
  bn.or    {y}, {y}, {odd}
% endmacro
