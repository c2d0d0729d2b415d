% takes plan, mem
% from "lanes/basics.inc" import load, zero
% from "lanes/integer.inc" import add, add_word, subtract_word
% from "kronecker_plus/element.inc" import ones
% set shape = plan.shape
{# gen/rings/kernel.py derives the offsets, and checks the bounds. #}
/*
 * Step 3, first part: the outer forward butterflies, on packed rows.
 *
 * The t points are X = 2^(l/t) w^(m + Bk), where w = 2^(1024/t) has order t and
 * B = t/8. Those with the same m make up block m, and share X^8. So a(X) is the
 * sum over i < 8 of X^i G_i, where
 *
 *   G_i = P_i                          for B = 2,
 *   G_i = P_i + 2^(l/4) I^m P_(i + 8)  for B = 4.
 *
 * For odd m, X^(t/2) is -2^(l/2), and the two rows packed in each P take opposite
 * signs. Complementing the even lanes gives -G_i; the two operands' signs cancel.
 *
 * The flipped sign bits and the complement add the same constant to every G_i of
 * a block. The block's offset, from the table offsets, cancels it modulo M.
 *
 * Bounds: an offset is at least 2^(256 + l/4) from both 0 and 2^512. The top of
 * G_i is at most 2^(l/4) + 2 in size.
 */

% set offset, even_lanes, scratch = words(w2, w28), w1, w0

{# Prepares the registers that `outer` reads for block m. Clobbers w0 and FG0. #}
% macro begin_block(m)
  % set address = mem.offsets + shape.element_bytes * m
  /* {offset} = the offset of block {m} */
  bn.lid   x0, {address}(x0)
  bn.mov   {offset[0]}, w0
  bn.lid   {offset[1].index}, {address + 32}(x0)
  % if m is odd
  /* {even_lanes} = a mask of the even lanes of {shape.lane_bits} bits */
  bn.rshi  {even_lanes}, {zero}, {ones} >> 128
    % for bits in (64, 32, 16) if bits >= shape.lane_bits
  bn.xor   {even_lanes}, {even_lanes}, {even_lanes} << {bits}
    % endfor
  % endif
% endmacro

% macro _load_row(m, r, row)
  /* {row} = P_{r}{", with its even lanes complemented" if m is odd else ""} */
  {load(row, shape.packed_row_offset(r), x2, shape.packed_word_stride)}
  % for word in row if m is odd
  bn.xor   {word}, {word}, {even_lanes}
  % endfor
% endmacro

{# g = g.words + offset + 2^outer_shift I^m row. Destroys `row`. #}
% macro _add_twiddled(m, g, row)
  % set bits = plan.outer_shift
  % set operation, symbol = (add_word, "+") if m < 2 else (subtract_word, "-")
  % set lowest, highest = row[0].left(bits), row[1].right(256 - bits)
  /* 2^{bits} {row} is three words, of which {scratch} is the second. */
  bn.rshi  {scratch}, {row[1]}, {row[0]} >> {256 - bits}
  % if m is even
  {add(g, g.words, offset)}
  /* {g} = {g} {symbol} 2^{bits} {row} */
  {operation(g.words[0], g.words[0], lowest, first=true)}
  {operation(g.words[1], g.words[1], scratch, first=false)}
  {operation(g.top, g.top, highest, first=false)}
  % else
    % set opposite, opposite_symbol = (subtract_word, "-") if m < 2 else (add_word, "+")
    % set adjusted = words(scratch, row[1])
  /* Call it low + I high; I times it is I low - high. {adjusted} = {offset} {opposite_symbol} high */
  {opposite(adjusted[0], offset[0], scratch, first=true)}
  {opposite(adjusted[1], offset[1], highest, first=false)}
  {add(g, g.words, adjusted)}
  /* {g.high_with_top} = {g.high_with_top} {symbol} low */
  {operation(g.words[1], g.words[1], lowest, first=true)}
  {operation(g.top, g.top, zero, first=false)}
  % endif
% endmacro

{#
  g = G_i of block m, from the packed rows at x2. Leaves the sign of g in FG0.M, and clobbers w0 and
  the two words `row`.
#}
% macro outer(m, i, g, row)
  {step("forward")}
  {_load_row(m, i, g.words)}
  % if shape.blocks == 4
  {_load_row(m, i + shape.block_size, row)}
  {_add_twiddled(m, g, row)}
  % else
  {add(g, g.words, offset)}
  % endif
% endmacro
