/**
 * poly_result = poly_a * poly_b in Z_q[X]/(X^256 + 1), with OTBN as a plain RSA
 * engine: one Kronecker substitution X = 2^64, and one schoolbook product of two
 * 16384-bit integers modulo 2^16384 + 1.
 *
 * The integers would not fit DMEM, so they are expanded as they are used, and
 * each 1024-bit column of the product is reduced as soon as it is whole.
 *
 * Each polynomial is 256 32-bit words in [0, q), in natural order. The result
 * replaces poly_a.
 *
 * Bounds: every 64-bit digit of a column has lane_bias added once, so it stays
 * in [0, 2^64) and borrows from no other.
 *
 * This program runs in constant time. Both operands are secret.
 */
% set mem = memory(tables=gen.dilithium.products.rsa_reduction(ring).tables,
                   host=dict(poly_a=ring.poly_bytes, poly_b=ring.poly_bytes, last_column=128),
                   scratch=dict(columns=ring.poly_bytes), aliases=dict(poly_result="poly_a"))
% from "lanes/basics.inc" import indices, load, move, store, zero
% from "lanes/integer.inc" import add, subtract
% from "lanes/transpose.inc" import half_masks
% import "dilithium/reduction.inc" as reduction with ring, mem
% set column = span(w5, w12)
% set low, high = column.low, column.high

.section .text.start
  {indices([column, reduction.addressed])}
  bn.xor   {zero}, {zero}, {zero}
  {half_masks()}

  /* Column 15 comes first: its upper half wraps into column 0, negated. */
% for word in column
  bn.mov   {word}, {zero}
% endfor
  li       x25, 16
  jal      x1, add_products
  {store(low, mem.last_column)}
  /* w0 = the bias in every digit */
  bn.lid   x0, {mem.lane_bias}(x0)
  {subtract(low, words(w0, w0, w0, w0), high)}

  li       x25, 0
  li       x27, {mem.columns}
  loopi    15
    /* Columns 0 to 14. Each starts from the last one's upper half, and the bias. */
    {load(high, mem.lane_bias, stride=0)}
    addi     x25, x25, 1
    jal      x1, add_products
    jal      x1, subtract_products
    jal      x1, emit
    {move(low, high)}
  endloop
  /* The lower half of column 15 has waited in DMEM. */
  {load(high, mem.last_column)}
  {add(low, low, high)}
  jal      x1, emit

  /* The operands are spent, so the result may replace one. */
  li       x2, 0
  loopi    32
    bn.lid   x0, {mem.columns}(x2)
    bn.sid   x0, {mem.poly_result}(x2++)
  endloop
  ecall

{step("sneeze")}
/**
 * Reduce the 16 biased digits in w5 to w8, and store them at x27.
 *
 * clobbered registers: x27, w0, {reduction.clobbers}
 * clobbered flag groups: FG0
 */
emit:
  {reduction.setup()}
% for pair in (low.low, low.high)
  {reduction.reduce(w0, pair.limbs)}
  bn.sid   x0, 0(x27++)
% endfor
  ret

% include "rsa_baseline/column.s" with ring, mem
{mem}
