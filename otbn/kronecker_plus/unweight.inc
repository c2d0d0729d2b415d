% from "lanes/integer.inc" import add_word, chain
% from "kronecker_plus/element.inc" import shift
/*
 * Step 6: inverse weights and 1/t.
 *
 * The weight of row r = i + (t/4)s is 2^(64i/t) 2^(16s). Its first factor comes
 * off between the inner and the outer backward butterflies, in one shift with
 * their twiddle: element i of block m becomes
 *
 *   -2^16 G_i / (2^(64i/t) w^(mi)).
 *
 * The sign undoes the multiplier's, and the 2^16 keeps each shifted top inside
 * its word. The outer butterflies then give H_s, which is divided by
 * 2^(16(s + 1)): the bits shifted out below come back at the upper end, negated.
 *
 * The factor t stays in the lanes, where it makes room for an error of 1, and
 * SNEEZE's reduction removes it. Each lane also takes that reduction's bias,
 * which is about a multiple of tq, so that none is negative and none borrows.
 *
 * Bounds: the biased lanes lie in [0, 2^64), so their value V is below M, and
 * the sum with the bias is V or V - M. Dropping the top leaves V or V - 1.
 */

{# y = the untwiddled element i of block m, from x. Clobbers x, w0 and FG0. #}
% macro untwiddle(plan, m, i, y, x)
  /* Untwiddle G_{i}, by the factor -2^{plan.outer_shift} / 2^{plan.weights[m][i]}. */
  {shift(y, x, plan.untwiddles[m][i], "top")}
% endmacro

{#
  y = the biased lanes of a row, from the element h = H_s. y has no top, and must not overlap h.
  `bias` holds the bias in every lane. Clobbers FG0.
#}
% macro unweight(plan, s, y, h, bias)
  % set bits = plan.unweights[s]
  {step("unweight")}
  /* {y} = H_{s} / 2^{bits} mod M, with H_{s} in {h} */
  % for y_k, word, above in zip(y, h.words, words(h).starting_at(1), strict=true)
  bn.rshi  {y_k}, {above}, {word} >> {bits}
  % endfor
  bn.sub   {y[-1]}, {y[-1]}, {h.words[0]} << {256 - bits}
  {step("sneeze")}
  /* Every lane of {y} takes the bias, from {bias}. */
  {chain(add_word, y, y, [bias] * y|length)}
% endmacro
