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
 * where the P are the packed rows that snort leaves. With 2^16 P = low + I high,
 * I times that is I low - high.
 *
 * For odd m, X^(t/2) is -2^32, and the two rows packed in each P take opposite
 * signs. Negating the even lanes gives -G_i; the two operands' signs cancel.
 *
 * G_0 also takes a multiple of M, called the lift. It reaches every output of the
 * butterflies, and makes them all positive for the multiplier.
 *
 * Bounds: each word of P is below 2^248, and above 2^223 once its even lanes are
 * negated. So neither the lift nor the top bits of 2^16 P carry out of the word
 * that they meet. The top of G_i is otherwise at most 2^8 in size.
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

{# g = g.words + 2^bits I^m row. #}
% macro _add_twiddled(g, row, bits, m)
  % set operation, symbol = (add_word, "+") if m < 2 else (subtract_word, "-")
  % if m is even
  /* {g} = {g.words} {symbol} 2^{bits} {row} */
  {_with_shifted_row(operation, g, g.words, row, bits)}
  % else
    % set opposite, opposite_symbol = (subtract_word, "-") if m < 2 else (add_word, "+")
    % set meets_high = words(g.low, g.high[0])
  /* {meets_high} = {meets_high} {opposite_symbol} high, where 2^{bits} {row} = low + I high */
  {_with_shifted_row(opposite, meets_high, meets_high, row, bits, start=row.low|length)}
  /* {g.high_with_top} = {g.high} {symbol} low */
  {_with_shifted_row(operation, g.high, g.high, row, bits)}
  {operation(g.top, zero, zero, first=false)}
  % endif
% endmacro

{#
  g = G_i of block m, from the SNORTed polynomial at x2. For odd m, `even_lane_mask` must have run.
  Leaves the sign of g in FG0.M, and clobbers w0 and the words of the element `spare`.
#}
% macro forward_outer(plan, m, i, g, spare)
  % set shape, row, lift = plan.shape, spare.words, plan.lifts[m]
  % set partner = i + shape.block_size
  {step("forward")}
  /* G_{i} = P_{i} + 2^{plan.outer_shift} I^{m} P_{partner}, with P_{i} in {g.words} and P_{partner} in {row} */
  {load(g.words, shape.packed_row_offset(i), x2, shape.packed_word_stride)}
  {load(row, shape.packed_row_offset(partner), x2, shape.packed_word_stride)}
  % if m is odd
  /* Negate the even lanes of {g.words} and {row}. */
    % for word in words(g.words, row)
  bn.xor   {word}, {word}, {even_lanes}
  bn.sub   {word}, {word}, {even_lanes}
    % endfor
  % endif
  % if i == 0
  /* The lift is {lift} M: {lift} for {g.words[0]} here, and {lift} for the top below. */
  bn.addi  {g.words[0]}, {g.words[0]}, {lift}
  % endif
  {_add_twiddled(g, row, plan.outer_shift, m)}
  % if i == 0
  /* The rest of the lift. */
  bn.addi  {g.top}, {g.top}, {lift}
  % endif
% endmacro
