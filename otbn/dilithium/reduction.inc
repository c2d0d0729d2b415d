{#
  The reduction that SNEEZE takes, for Dilithium's q. It reads the table mem.reciprocal.
  FractionReduction in gen/dilithium/products.py derives that, and checks the bounds.
#}
% takes ring, mem
% from "lanes/transpose.inc" import half_masks, masks
% import "dilithium/fraction.inc" as fraction with ring
% set field = gen.dilithium.products.FractionReduction.field
/*
 * Reduction of 64-bit lanes, by a reciprocal of q.
 *
 * A biased lane is v = s (c + kq) + e. c is the coefficient, s is a power of two
 * that the product left on it, and e is the small offset that the conversion of
 * fraction lanes wants. Times round(2^{field + 32} / (sq)), bits {field} to {field + 31} are the
 * fractional part of v / (sq), which is the fraction lane of c.
 *
 * Bounds: v lies in [0, 2^64), and the noise of that fraction lane is within
 * what the conversion tolerates.
 */

% set reciprocal, field_mask, products = w24, w23, w1
% set clobbers = "w1, w2, w23 to w31, ACC"

{# The WDR that `setup` loads, for `indices`. #}
% set addressed = reciprocal

% macro setup()
  {half_masks()}
  {fraction.conversion_masks()}
  /* {reciprocal} = the reciprocal, and {field_mask} = a mask of lanes 0 and 4 */
  bn.lid   {reciprocal.index}, {mem.reciprocal}(x0)
  bn.and   {field_mask}, {masks[32]}, {masks[64]}
% endmacro

{# y = the eight 64-bit `lanes`, reduced to [0, q). #}
% macro reduce(y, lanes)
  % for k in range(4)
  /* Lanes {k} and {k + 4} of {y} = the fractions of {lanes[k]} and {lanes[k + 4]} */
  bn.mulqacc.z {lanes[k]}, {reciprocal.limbs[0]}, 0
  bn.mulqacc.wo {products}, {lanes[k + 4]}, {reciprocal.limbs[0]}, 128
    % if loop.first
  bn.and   {y}, {field_mask}, {products} >> {field}
    % else
  bn.and   {products}, {field_mask}, {products} >> {field}
  bn.or    {y}, {y}, {products} << {32 * k}
    % endif
  % endfor
  {fraction.to_integers(y)}
% endmacro
