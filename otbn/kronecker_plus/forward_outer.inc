/**
 * Step 3, first part: the two outer layers of forward butterflies.
 *
 * The t points are X = 2^(64/t) w^(m + 4k), where w = 2^(2N/t) has order t.
 * All points of block m share X^(t/4) = 2^16 I^m, so a(X) is the sum over
 * i < t/4 of X^i G_i, with
 *
 *   G_i = P_i + 2^16 I^m P_(i + t/4).
 *
 * For odd m, X^(t/2) is -2^32, and the two rows packed in each P take opposite
 * signs. Negating the even lanes gives -G_i; the two operands' signs cancel.
 *
 * G_0 also takes a multiple of M. It reaches every output of the butterflies,
 * and makes them all positive for the multiplier.
 *
 * Bounds: each word of P is below 2^248, and above 2^223 once its even lanes are
 * negated. So neither that multiple nor the top bits of 2^16 P carry out of the
 * word that they meet. The top of G_i is otherwise at most 2^8 in size.
 *
 * Reads the SNORTed polynomial at x2 into the element g, through the slot
 * `spare`. For odd m, w1 must hold `even_lane_mask`. Leaves the sign of g in
 * FG0.M, and clobbers w0.
 */

% from "lanes/basics.inc" import load, zero
% from "kronecker_plus/element.inc" import ones

% macro even_lane_mask()
  bn.rshi  w1, {zero}, {ones} >> 128
  bn.xor   w1, w1, w1 << 64
  bn.xor   w1, w1, w1 << 32
% endmacro

/* Adds or subtracts the `words` of 2^16 `row`, from word `at` of g up. g starts with no top. */
% macro _accumulate(p, op, g, at, row, words)
  % for k in words
    % set carrying = op ~ (" " if loop.first else "c" if op == "add" else "b")
    % set y = "w" ~ g[at + loop.index0]
    % set x = zero if at + loop.index0 == p.shape.words else y
    % if k is none
  bn.{carrying}  {y}, {x}, {zero}
    % elif k == 0
  bn.{carrying}  {y}, {x}, w{row[0]} << {p.outer_shift}
    % elif k == p.shape.words
  bn.{carrying}  {y}, {x}, w{row[-1]} >> {256 - p.outer_shift}
    % else
  bn.rshi  w0, w{row[k]}, w{row[k - 1]} >> {256 - p.outer_shift}
  bn.{carrying}  {y}, {x}, w0
    % endif
  % endfor
% endmacro

% macro forward_outer(p, m, i, g, spare)
  % set row, half = spare[:-1], p.shape.words // 2
  % set first, second, stride = (32 * i, 32 * i + 64, 128) if p.shape.t == 8 else (64 * i, 64 * i + 32, 512)
  {step("forward")}
  /* G_{i} = P_{i} + 2^{p.outer_shift} I^{m} P_{i + p.shape.block_size} */
  {load(g[:-1], first, "x2", stride)}
  {load(row, second, "x2", stride)}
  % for n in g[:-1] + row if m is odd
  bn.xor   w{n}, w{n}, w1
  bn.sub   w{n}, w{n}, w1
  % endfor
  % if i == 0
  bn.addi  w{g[0]}, w{g[0]}, {p.lifts[m]}
  % endif
  % if m is even
  {_accumulate(p, "sub" if m else "add", g, 0, row, range(p.shape.words + 1))}
  % else
  /* I (low + I high) = I low - high */
  {_accumulate(p, "sub" if m == 1 else "add", g, 0, row, range(half, p.shape.words + 1))}
  {_accumulate(p, "add" if m == 1 else "sub", g, half, row, range(half)|list + [none])}
  % endif
  % if i == 0
  bn.addi  w{g[-1]}, w{g[-1]}, {p.lifts[m]}
  % endif
% endmacro
