% takes ring
% from "dilithium/fraction.inc" import limbs, pack, to_limbs with ring
/*
 * The base case: a product u v modulo X^8 - zeta.
 *
 * Let B_k be the 64-bit fraction of v_k, and B_(k-8) that of zeta v_k. Then
 * coefficient n of the product is the sum of u_i B_(n-i). With u split into its
 * even and odd coefficients, each half of the result is made of products by
 * Toeplitz matrices of size 4, and the halves share one of them:
 *
 *   shared = (u_even + u_odd) B_2d
 *   odd    = shared + u_even (B_(2d+1) - B_2d)
 *   even   = shared - u_odd (B_2d - B_(2d-1))
 *
 * In comments, toeplitz(x, T) has limb n = the sum of x_i T_(n-i). T is four
 * words, and word d has T_d in limb 3 and T_(d-4) in limb 1.
 *
 * The base case uses w4 too, which is not zero afterwards.
 */

% set fractions = span(w13, w20)
% set even, odd = words(w13, w15, w17, w19), words(w14, w16, w18, w20)

{# x = toeplitz(x, matrix), on top of ACC unless `fresh`. #}
% macro _toeplitz(x, matrix, fresh=true)
  /* {x} = {"ACC + " if not fresh}toeplitz({x}, {matrix}) */
  % for n in range(4)
    % for i in range(4)
      % set entry = matrix[n - i].limbs[3] if n >= i else matrix[n - i + 4].limbs[1]
      % if n == i == 3
  bn.mulqacc.wo {x}, {x.limbs[i]}, {entry}, {64 * n}
      % elif fresh and n == i == 0
  bn.mulqacc.z {x.limbs[i]}, {entry}, {64 * n}
      % else
  bn.mulqacc   {x.limbs[i]}, {entry}, {64 * n}
      % endif
    % endfor
  % endfor
% endmacro

{#
  `zeta` is the two limbs of the 128-bit fraction of -zeta/2^64, and `q_inverse` is a limb.
  Clobbers v, w0 to w4, w13 to w20, ACC and FG0.
#}
% macro base_case(u, v, zeta, q_inverse)
  % set zeta_low, zeta_high = zeta
  % set spare = words(w0, w3, w4, v)
  {step("multiply")}
  /* Base case: {u} = -4 {u} {v} / 2^64 modulo X^8 - zeta */
  {to_limbs(v)}
  /* Word k of {fractions} = B_k in limb 3, and B_(k-8) in limb 1 */
  % for word, coefficient in zip(fractions, limbs.limbs)
    % if loop.first
  bn.mulqacc.wo.z {word}, {coefficient}, {q_inverse}, 192
    % else
  bn.mulqacc.z {coefficient}, {zeta_low}, 0
  bn.mulqacc   {coefficient}, {zeta_high}, 64
  bn.mulqacc.wo {word}, {coefficient}, {q_inverse}, 192
    % endif
  % endfor
  {to_limbs(u)}
  /* {u} = u_even + u_odd, which becomes the shared term */
  bn.add   {u}, {limbs.even}, {limbs.odd}
  {_toeplitz(u, even)}
  /* {spare} = B_2d - B_(2d-1) */
  % for d in range(4)
  bn.sub   {spare[d]}, {even[d]}, {odd[d - 1] if d else odd[3].left(128)}
  % endfor
  /* {odd} = B_(2d+1) - B_2d */
  % for d in range(4)
  bn.sub   {odd[d]}, {odd[d]}, {even[d]}
  % endfor
  {_toeplitz(limbs.even, odd, fresh=false)}
  {_toeplitz(limbs.odd, spare)}
  /* {limbs.odd} = the even half of the result, and {limbs.even} has the odd half */
  bn.sub   {limbs.odd}, {u}, {limbs.odd}
  {pack(u, spread(even=limbs.odd, odd=limbs.even))}
% endmacro
