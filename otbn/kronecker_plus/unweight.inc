% from "lanes/integer.inc" import add_word, chain
/*
 * Step 6, second part: the last weights, and 1/t.
 *
 * The weight of row r = i + (t/4)s is 2^(64i/t) 2^(16s). The untwiddle has taken
 * off its first factor, and left a headroom of 2^16. So the outer butterflies give
 * H_s, which is divided by 2^(16(s + 1)): the bits shifted out below come back at
 * the upper end, negated.
 *
 * The factor t stays in the lanes, where it makes room for an error of 1, and
 * SNEEZE's reduction removes it. Each lane also takes that reduction's bias,
 * which is about a multiple of tq, so that none is negative and none borrows.
 *
 * Bounds: the biased lanes lie in [0, 2^64), so their value V is below M, and
 * the sum with the bias is V or V - M. Dropping the top leaves V or V - 1.
 */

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
