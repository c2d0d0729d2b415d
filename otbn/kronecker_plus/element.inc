% from "lanes/basics.inc" import zero
% from "lanes/integer.inc" import add_word, chain, shift_words, subtract_word
{# gen/element.py bounds every top. #}
/*
 * Elements modulo M = 2^L + 1.
 *
 * An element is L/256 unsigned words, then a small signed word of weight 2^L,
 * called its top. It is never reduced fully, so the residue 2^L needs no special
 * case. 2 has order 2L, and I = 2^(L/2) is a square root of -1.
 *
 * To multiply by a power of two, shift: the result is the bits that stay below
 * 2^L, less those that pass it. To multiply by -I, write the element as
 * low + I high. The result is high - I low, so the halves change places without
 * moving, and later code reads the upper half first.
 *
 * The routines on elements expect all ones in w3. w0 takes the sign of a top, as
 * all ones or zero.
 */

% set ones, sign = w3, w0

% macro constants()
  /* {zero} = 0, and {ones} = all ones */
  bn.xor   {zero}, {zero}, {zero}
  bn.not   {ones}, {zero}
% endmacro

{# Sets `sign` from the M flag of the group `flags`. #}
% macro take_sign(flags)
  bn.sel   {sign}, {ones}, {zero}, {flags}.M
% endmacro

{#
  One result may replace an operand, and is then written second. The other needs a free slot. FG0.M
  is left with the sum's sign, and FG1.M with the difference's.
#}
% macro butterfly(sum, difference, a, b)
  % set difference_replaces = difference.top in (a.top, b.top)
  /* ({sum}, {difference}) = ({a} + {b}, {a} - {b}) */
  % for sum_k, difference_k, a_k, b_k in zip(sum, difference, a, b, strict=true)
    % if difference_replaces
  {add_word(sum_k, a_k, b_k, loop.first)}
  {subtract_word(difference_k, a_k, b_k, loop.first, "FG1")}
    % else
  {subtract_word(difference_k, a_k, b_k, loop.first, "FG1")}
  {add_word(sum_k, a_k, b_k, loop.first)}
    % endif
  % endfor
% endmacro

{#
  y = x 2^exponent, with a top in [-2, 1]. x is destroyed. y may be x if no whole word moves.

  `sign_in` names the flag group whose M holds the sign of x. With "top" the sign is read from x,
  and with none x is known not to be negative.
#}
% macro shift(y, x, exponent, sign_in)
  % set size = x.words|length
  % set moved, bits = exponent // 256 % size, exponent % 256
  % set negated = (exponent // (256 * size)) is odd
  % set staying = words([zero] * moved, x.words.below(size - moved))
  % set passing = words(x.words.starting_at(size - moved), x.top)
  /* {y} = 2^{exponent} {x} mod M */
  % if sign_in == "top"
  bn.cmp   {x.top}, {zero}
  {take_sign("FG0")}
  % elif sign_in
  {take_sign(sign_in)}
  % endif
  {shift_words(x, bits)}
  % set passing = padded(passing, y|length, sign if sign_in else zero)
  % if negated
  {chain(subtract_word, y, passing, staying)}
  % else
  {chain(subtract_word, y, staying, passing)}
  % endif
% endmacro

{# x.turned = -I x, where x is the difference of the last butterfly, so that FG1.M has its sign. #}
% macro quarter_turn(x)
  % set folded = words(x.low, x.top)
  /* {x.turned} = -I {x} mod M */
  {take_sign("FG1")}
  {chain(subtract_word, folded, sign_extended(x.top, sign), x.low)}
% endmacro
