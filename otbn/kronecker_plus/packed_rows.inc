% from "lanes/basics.inc" import load, zero
% from "lanes/integer.inc" import add_word, subtract_word
% from "kronecker_plus/element.inc" import ones
/*
 * Step 3, first part: the two outer layers of forward butterflies.
 *
 * The t points are X = 2^(64/t) w^(m + 4k), where w = 2^(2L/t) has order t. Those
 * with the same m make up block m, and share X^(t/4) = 2^16 I^m. So a(X) is the
 * sum over i < t/4 of X^i G_i, with
 *
 *   G_i = P_i + 2^16 I^m P_(i + t/4),
 *
 * where the 32-bit lanes of the packed row P_r are the coefficients r, r + t/2,
 * r + t and so on. With 2^16 P = low + I high, I times that is I low - high.
 *
 * For odd m, X^(t/2) is -2^32, and the two rows packed in each P take opposite
 * signs. Negating the even lanes gives -G_i; the two operands' signs cancel.
 *
 * G_0 also takes a multiple of M, called the lift. It reaches every output of the
 * butterflies, and makes them all positive for the multiplier.
 */

% set even_lanes, scratch = w1, w0

% macro even_lane_mask()
  /* {even_lanes} = a mask of the even 32-bit lanes */
  bn.rshi  {even_lanes}, {zero}, {ones} >> 128
  bn.xor   {even_lanes}, {even_lanes}, {even_lanes} << 64
  bn.xor   {even_lanes}, {even_lanes}, {even_lanes} << 32
% endmacro

{#
  y = a plus or minus the words of 2^bits `row`, from word `start` up. `operation` is add_word or
  subtract_word. The shifted row is one word longer than the row, and is never stored.
#}
% macro _with_shifted_row(operation, y, a, row, bits, start=0)
  % for y_k, a_k in zip(y, padded(a, y|length, zero))
    % set k = start + loop.index0
    % if k == 0
  {operation(y_k, a_k, row[0].left(bits), loop.first)}
    % elif k == row|length
  {operation(y_k, a_k, row[-1].right(256 - bits), loop.first)}
    % else
  bn.rshi  {scratch}, {row[k]}, {row[k - 1]} >> {256 - bits}
  {operation(y_k, a_k, scratch, loop.first)}
    % endif
  % endfor
% endmacro

{# Loads P_i to g.words and its partner to `row`, from the packed rows at x2. #}
% macro load_rows(plan, m, i, g, row)
  % set shape = plan.shape
  % set partner = i + shape.block_size
  {step("forward")}
  /* G_{i} = P_{i} + 2^{plan.outer_shift} I^{m} P_{partner}, with P_{i} in {g.words} and P_{partner} in {row} */
  {load(g.words, shape.packed_row_offset(i), x2, shape.packed_word_stride)}
  {load(row, shape.packed_row_offset(partner), x2, shape.packed_word_stride)}
% endmacro

{#
  g = g.words + 2^bits I^m row. For odd m the top is not written: the last carry (m = 1) or borrow
  (m = 3) stays in FG0.C, for the caller.
#}
% macro add_twiddled(g, row, bits, m)
  % set operation, symbol = (add_word, "+") if m < 2 else (subtract_word, "-")
  % if m is even
  /* {g} = {g.words} {symbol} 2^{bits} {row} */
  {_with_shifted_row(operation, g, g.words, row, bits)}
  % else
    % set opposite, opposite_symbol = (subtract_word, "-") if m < 2 else (add_word, "+")
    % set meets_high = words(g.low, g.high[0])
  /* {meets_high} = {meets_high} {opposite_symbol} high, where 2^{bits} {row} = low + I high */
  {_with_shifted_row(opposite, meets_high, meets_high, row, bits, start=row.low|length)}
  /* {g.high} = {g.high} {symbol} low, with the {"carry" if m < 2 else "borrow"} in FG0.C */
  {_with_shifted_row(operation, g.high, g.high, row, bits)}
  % endif
% endmacro

{# The two halves of the lift. The first comes while no carry can leave the lowest word. #}
% macro lift_word(g, lift)
  /* The lift is {lift} M: {lift} for {g.words[0]} here, and {lift} for the top below. */
  bn.addi  {g.words[0]}, {g.words[0]}, {lift}
% endmacro

% macro lift_top(g, lift)
  /* The rest of the lift. */
  bn.addi  {g.top}, {g.top}, {lift}
% endmacro
