% from "lanes/basics.inc" import zero
/*
 * Integers of several words.
 *
 * A sum or difference is a chain of carries, from the least significant word up.
 * Where an operand is shorter than the result, w4 stands for its missing words.
 * For one written signed(w1), a word that holds its sign stands for them.
 */

{# One word of a chain. Every word but the first takes the carry, which is in `flags` or FG0. #}
% macro add_word(y, a, b, first, flags=none)
  % set operands = [y, a, b, flags]|select|join(", ")
  % if first
  bn.add   {operands}
  % else
  bn.addc  {operands}
  % endif
% endmacro

% macro subtract_word(y, a, b, first, flags=none)
  % set operands = [y, a, b, flags]|select|join(", ")
  % if first
  bn.sub   {operands}
  % else
  bn.subb  {operands}
  % endif
% endmacro

{# A whole chain of `operation`, which is add_word or subtract_word. The caller comments on it. #}
% macro chain(operation, y, a, b)
  % for y_k, a_k, b_k in zip(y, padded(a, y|length, zero), padded(b, y|length, zero))
  {operation(y_k, a_k, b_k, loop.first)}
  % endfor
% endmacro

{# Both clobber FG0, and leave the result's sign in FG0.M. #}
% macro add(y, a, b)
  /* {y} = {a} + {b} */
  {chain(add_word, y, a, b)}
% endmacro

% macro subtract(y, a, b)
  /* {y} = {a} - {b} */
  {chain(subtract_word, y, a, b)}
% endmacro

{# x = x 2^bits, for bits below 256. The last word must have the room. The caller comments on it. #}
% macro shift_words(x, bits)
  % for word, below in zip(x, words(zero, x))|list|reverse if bits
  bn.rshi  {word}, {word}, {below} >> {256 - bits}
  % endfor
% endmacro

% macro widen(x, bits)
  % if bits
  /* {x} = 2^{bits} {x} */
  {shift_words(x, bits)}
  % endif
% endmacro
