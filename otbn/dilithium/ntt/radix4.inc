% takes ring
% from "dilithium/fraction.inc" import add_subtract, forward_butterfly, pack, to_limbs with ring
/*
 * A radix-4 butterfly: two layers of the NTT on four fraction words.
 *
 * It gives the sum of x_j z^j for z = r, -r, r' and -r', where r'^2 = -r^2. The
 * even terms are one ordinary butterfly. The odd terms, r x_1 + r^3 x_3, are
 * summed in ACC. So three words are converted to integers, where two layers of
 * ordinary butterflies would convert four.
 */

% set x1_limbs, x3_limbs, sum_limbs = spread(w13, w14), spread(w15, w16), spread(w17, w18)

{# y = the fraction word of the odd terms. `factors` are the limbs for r and r^3. #}
% macro _odd_terms(y, factors)
  /* {sum_limbs} = {x1_limbs} * {factors[0]} + {x3_limbs} * {factors[1]} */
  % for total, x1, x3 in ((sum_limbs.even, x1_limbs.even, x3_limbs.even),
                          (sum_limbs.odd, x1_limbs.odd, x3_limbs.odd))
  bn.mulqacc.z {x1.limbs[0]}, {factors[0]}, 0
    % for k in (1, 2, 3)
  bn.mulqacc   {x1.limbs[k]}, {factors[0]}, {64 * k}
    % endfor
    % for k in (0, 1, 2)
  bn.mulqacc   {x3.limbs[k]}, {factors[1]}, {64 * k}
    % endfor
  bn.mulqacc.wo {total}, {x3.limbs[3]}, {factors[1]}, 192
  % endfor
  {pack(y, sum_limbs)}
% endmacro

{#
  x is four biased fraction words, which stay so. The limb `square` holds the fraction of r^2/2, and
  the word `odd_factors` those of half of r, r^3, r' and r'^3. Clobbers w0 to w2, w13 to w18, ACC
  and FG0.
#}
% macro radix4_butterfly(x, square, odd_factors)
  % set first, second = odd_factors.limbs|batch(2)
  {forward_butterfly(x[0], x[2], [square])}
  {to_limbs(x[1], x1_limbs)}
  {to_limbs(x[3], x3_limbs)}
  {_odd_terms(w0, first)}
  {add_subtract(x[0], w0, x[1])}
  {_odd_terms(w0, second)}
  {add_subtract(x[2], w0, x[3])}
% endmacro
