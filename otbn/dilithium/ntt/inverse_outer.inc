% takes ring
% from "dilithium/fraction.inc" import add_subtract, add_wide_bias, bias, scale, to_limbs with ring
% from "dilithium/ntt/rotation.inc" import rotate with ring
/*
 * The last three layers of the inverse NTT, on one word of each block.
 *
 * This is ntt_outer backwards, with its names. Every value passes through one
 * multiplication, so the constants carry any scale factor for free. The even
 * half sums eight blocks before its conversion, and so takes the wide one.
 */

% set block_bytes = ring.poly_bytes // 8
% set inputs, constants = span(w5, w12), span(w20, w22)
% set even_constants, sines, cosines = constants
% set u_limbs, v_limbs = spread(w14, w15), spread(w16, w17)
{# x_0, x_4, s_2, s_1 and s_3. What is added to these between the macros reaches every output. #}
% set carriers = words(w5, w11, w12, w13, w8)
% set outputs = words(w5, w13, w12, w8, w11, w7, w6, w9)

{# `inputs` are unbiased fraction words. Clobbers w0 to w2, w13 to w17, ACC and FG0. #}
% macro separate()
  /* E_1, E_5, E_3, E_7 = w5, w7, w9, w11; O_1, O_5, O_3, O_7 = w13, w6, w8, w10. */
  {add_subtract(w5, w6, w13)}
  {add_subtract(w7, w8, w6)}
  {add_subtract(w9, w10, w8)}
  {add_subtract(w11, w12, w10)}
  /* The even half comes apart into x_0, x_4, s_2, d_2 = w5, w11, w12, w9. */
  {add_subtract(w5, w7, w12)}
  {add_subtract(w9, w11, w7)}
  {add_wide_bias(w5)}
  {add_wide_bias(w12)}
  {add_subtract(w5, w9, w11)}
  {add_subtract(w12, w7, w9)}
  % for x, constant in zip((w5, w11, w12, w9), even_constants.limbs)
  {to_limbs(x, wide=true)}
  {scale(x, [constant])}
  % endfor
  /* The odd half comes apart into s_1, s_3 = w13, w8 and d_1, d_3 = w7, w10. */
  bn.add   w13, w13, {bias}
  bn.add   w8, w8, {bias}
  {add_subtract(w13, w10, w7)}
  {add_subtract(w8, w6, w10)}
  % for u, v, factors in ((w13, w8, sines), (w7, w10, cosines))
  {to_limbs(u, u_limbs)}
  {to_limbs(v, v_limbs)}
  {rotate(u, v, u_limbs, v_limbs, factors)}
  % endfor
% endmacro

{# After `separate`, this leaves x_0 to x_7 in `outputs`. #}
% macro recombine()
  /* x_j, x_(8-j) = s_j + d_j, s_j - d_j: the constants have halved them. */
  {add_subtract(w12, w9, w6)}
  {add_subtract(w13, w7, w9)}
  {add_subtract(w8, w10, w7)}
% endmacro
