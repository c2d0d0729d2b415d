{# gen/dilithium/truncated.py checks the bounds. #}
% takes ring, mem
% from "lanes/integer.inc" import add, subtract
% from "lanes/product.inc" import product
% from "lanes/transpose.inc" import masks
% from "dilithium/fraction.inc" import even_lanes, f, integer_mask, to_doubled_integers, unit with ring
/*
 * The base case: two products, modulo X^8 - zeta and X^8 + zeta, and the inverse
 * butterfly that joins them.
 *
 * A word of integer lanes is its polynomial's value at X = 2^32. Write a product
 * p, of degree 14, as E(X^2) + X O(X^2). Then p(2^32) + p(-2^32) is 2 E(2^64),
 * and their difference is 2^33 O(2^64). So two products of words, or 32 of limbs,
 * put twice each coefficient of p in a limb of its own.
 *
 * Let s and d be the sum and the difference of the two products, each split as
 * low + X^8 high. Their reduction and the inverse butterfly are together
 *
 *   (s_low + zeta d_high, s_high + d_low/zeta).
 *
 * A limb of s times 1/q modulo 2^64 is the 64-bit fraction of -s/2^64. A limb of
 * d takes a 128-bit fraction, which has the same factor.
 */

% set doubled_mask, field_mask, q_lanes = w29, w30, w3
% set plus_0, minus_0, plus_1 = span(w13, w14), span(w15, w16), span(w17, w18)

{# Prepares w3, w29 and w30, from the registers of ntt_setup. Clobbers w0 and FG0. #}
% macro setup()
  /* {q_lanes} = q in every lane */
  bn.lid   x0, {mem.q_lanes}(x0)
  bn.mov   {q_lanes}, w0
  /* {field_mask} = a mask of lanes 0 and 4, and {doubled_mask} = bits 1 to {f.q_bits} of every lane */
  bn.and   {field_mask}, {masks[32]}, {masks[64]}
  bn.add   {doubled_mask}, {integer_mask}, {integer_mask}
% endmacro

{#
  The biased fraction word x stands for integers n, and for the polynomial whose coefficients are
  2n + 1. The complement of 2n is 2^32 - (2n + 1), so it also gives the odd lane above its 1.
#}
% macro _evaluate(x, at_minus)
  {to_doubled_integers(x, doubled_mask)}
  /* ({x}, {at_minus}) = (y(2^32), -y(-2^32)), where y is {x} with 1 added to every lane */
  bn.xor   {at_minus}, {x}, {even_lanes}
  bn.or    {x}, {x}, {unit}
% endmacro

{# The values of the product u v at 2^32 and -2^32. Clobbers u, v, w0 to w2, w19, ACC and FG0. #}
% macro _values(at_plus, at_minus, u, v)
  {_evaluate(u, w0)}
  {_evaluate(v, w19)}
  {product(at_plus, u, v)}
  {product(at_minus, w0, w19)}
% endmacro

{# Twice the coefficients, from the values at 2^32 and -2^32. `even` may replace one of those. #}
% macro _separate(even, odd, at_plus, at_minus)
  {subtract(odd, at_plus, at_minus)}
  {add(even, at_plus, at_minus)}
  /* {odd} = {odd} / 2^32. Its last limb is not a coefficient. */
  bn.rshi  {odd[0]}, {odd[1]}, {odd[0]} >> 32
  bn.rshi  {odd[1]}, {odd[1]}, {odd[1]} >> 32
% endmacro

{#
  y = the fraction word of s + zeta d. Both are lists of limbs, and one of them has only seven.
  Lanes k and k + 4 gather in limbs 1 and 3 of ACC.
#}
% macro _to_fractions(y, s, d, zeta, q_inverse)
  % set zeta_low, zeta_high = zeta
  % for k in range(4)
  /* Lanes {k} and {k + 4} of {y} = the fractions of those coefficients of the sum */
  bn.mulqacc.z {d[k]}, {zeta_low}, 0
  bn.mulqacc   {d[k]}, {zeta_high}, 64
    % if k + 4 < s|length
  bn.mulqacc   {s[k + 4]}, {q_inverse}, 192
    % endif
    % if k + 4 < d|length
  bn.mulqacc   {d[k + 4]}, {zeta_low}, 128
  bn.mulqacc   {d[k + 4]}, {zeta_high}, 192
    % endif
  bn.mulqacc.wo w0, {s[k]}, {q_inverse}, 64
    % if loop.first
  bn.and   {y}, {field_mask}, w0 >> 96
    % else
  bn.and   w0, {field_mask}, w0 >> 96
  bn.or    {y}, {y}, w0 << {32 * k}
    % endif
  % endfor
% endmacro

{#
  u and v are two biased fraction words each, of the residues less a half in every lane. u becomes
  the two unbiased fraction words of 16 u v modulo X^16 - zeta^2, times -1/2^64.

  `zeta` and `inverse` are two limbs each, of the 128-bit fractions of -zeta/2^64 and
  -1/(2^64 zeta). `q_inverse` is a limb. Clobbers v, w0 to w2, w13 to w19, ACC and FG0.
#}
% macro base_case(u, v, zeta, inverse, q_inverse)
  % set minus_1 = v
  {step("multiply")}
  /* Base case: the products of {u[0]} and {v[0]}, and of {u[1]} and {v[1]} */
  {_values(plus_0, minus_0, u[0], v[0])}
  {_values(plus_1, minus_1, u[1], v[1])}
  % set s_plus, s_minus, d_plus, d_minus = plus_0, minus_0, u, plus_1
  /* The values of d and s, at 2^32 and then at -2^32. */
  {subtract(d_plus, plus_0, plus_1)}
  {add(s_plus, plus_0, plus_1)}
  {subtract(d_minus, minus_0, minus_1)}
  {add(s_minus, minus_0, minus_1)}
  /* With q in every lane here, each coefficient of d gains (2^32 + 1) q, and is positive. */
  {add(d_plus, d_plus, words(q_lanes, q_lanes))}
  % set s_even, s_odd, d_even, d_odd = s_plus, v, d_minus, s_minus
  /* The even and the odd coefficients of s, and then of d. */
  {_separate(s_even, s_odd, s_plus, s_minus)}
  {_separate(d_even, d_odd, d_plus, d_minus)}
  % set s_low, s_high = spread(s_even[0], s_odd[0]).limbs, spread(s_even[1], s_odd[1]).limbs[:7]
  % set d_low, d_high = spread(d_even[0], d_odd[0]).limbs, spread(d_even[1], d_odd[1]).limbs[:7]
  /* {u[0]} = s_low + zeta d_high */
  {_to_fractions(u[0], s_low, d_high, zeta, q_inverse)}
  /* {u[1]} = s_high + d_low/zeta */
  {_to_fractions(u[1], s_high, d_low, inverse, q_inverse)}
% endmacro
