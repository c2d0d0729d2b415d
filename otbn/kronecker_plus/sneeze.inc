/**
 * Step 7: SNEEZE, reorder, and reduction by a reciprocal of q.
 *
 * A biased lane is v = t(c + kq) + e, where e is the small offset that the
 * conversion wants. Times round(2^88/(tq)), bits 56 to 87 are the fractional
 * part of v/(tq): the fraction lane of c. The multiplier reads any limb of any
 * word, so gathering eight rows into natural order is free.
 *
 * Bounds: gen/polymul.py checks the lanes and the noise.
 */

% from "lanes/basics.inc" import zero
% from "lanes/fraction.inc" import conversion_masks, to_integers
% from "lanes/transpose.inc" import half_masks, masks
% set reciprocal, field_mask = "w24", "w23"

/* Sets w23 to w31. */
% macro sneeze_constants(mem)
  {half_masks()}
  {conversion_masks()}
  bn.lid   x24, {mem.reciprocal}(x0)
  bn.and   {field_mask}, {masks[32]}, {masks[64]}
% endmacro

/* w0 = the eight 64-bit `lanes` reduced to [0, q). Clobbers w1, w2, ACC and FG0. */
% macro reduce(lanes)
  % for k in range(4)
  bn.mulqacc.z {lanes[k]}, {reciprocal}.0, 0
  bn.mulqacc.wo w1, {lanes[k + 4]}, {reciprocal}.0, 128
  bn.and   {"w1" if k else "w0"}, {field_mask}, w1 >> {gen.dilithium.products.FractionReduction.field}
    % if k
  bn.or    w0, w0, w1 << {32 * k}
    % endif
  % endfor
  {to_integers(0)}
% endmacro
