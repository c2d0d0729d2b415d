% from "lanes/basics.inc" import zero
% from "lanes/integer.inc" import add
{# gen/rings/kernel.py checks the bound. #}
/*
 * Step 6, second part: the last weights and 1/t, exactly.
 *
 * A lane has no bits to spare for a factor or an error. The outer butterflies give
 * H = 2^u V modulo M, where the lanes of V are a row's coefficients, and 2^u is t
 * times the headroom and the rest of the row's weight. With H = 2^u y + low,
 *
 *   V + bias = y + bias - 2^(512 - u) low  (mod M).
 *
 * Bounds: y + bias lies in [0, 2^512), and so does the left side, whose lanes are
 * all positive. So the right side is the left, or else it borrows and is M less.
 * Adding that borrow to word 0 mends it, and cannot carry, since lane 0 is not 0.
 */

{#
  y = the biased lanes of a row, from the element h = H_s. y has no top, and must not overlap h.
  `bias` holds the bias in every lane. Clobbers FG0.
#}
% macro unweight(plan, s, y, h, bias)
  % set bits = plan.unweights[s]
  {step("unweight")}
  /* {y} = H_{s} / 2^{bits}, rounded down, with H_{s} in {h} */
  bn.rshi  {y[0]}, {h.words[1]}, {h.words[0]} >> {bits}
  bn.rshi  {y[1]}, {h.top}, {h.words[1]} >> {bits}
  {add(y, y, [bias, bias])}
  /* The bits shifted out come back negated, and a borrow is one M. */
  bn.sub   {y[1]}, {y[1]}, {h.words[0]} << {256 - bits}
  bn.addc  {y[0]}, {y[0]}, {zero}
% endmacro
