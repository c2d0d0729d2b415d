% from "lanes/basics.inc" import zero
% from "lanes/integer.inc" import chain, subtract_word
/*
 * Normal form: an element as two words with no top, for the multiplier.
 *
 * Since 2^512 = -1, an element is its words less its top. If that difference
 * borrows, it has gained 2^512, and adding the borrow makes the gain M. The
 * result is the residue in [0, 2^512], and only 2^512 itself, which is -1, does
 * not fit. That one residue is called the exception, and a flag marks it.
 *
 * Bounds: the top lies in [0, 2^255). So a difference that borrows has all ones
 * in its upper word, and only the exception carries out of the lower one.
 */

{#
  y = the normal form of x, and FG0.C = whether x is the exception. For the exception y is zero if
  `cleared`, which takes one more instruction, and otherwise has no meaning. y may be x.words.
#}
% macro normalise(y, x, cleared)
  /* {y} = {x} mod M, and FG0.C = whether that is -1{", for which " ~ y ~ " = 0" if cleared} */
  {chain(subtract_word, y, x.words, x.top)}
  % for word in (y if cleared else y.low)
  bn.addc  {word}, {word}, {zero}
  % endfor
% endmacro
