% from "lanes/basics.inc" import indices, load, store, zero
% from "lanes/transpose.inc" import half_masks
% from "kronecker_plus/element.inc" import add, subtract
% from "kronecker_plus/sneeze.inc" import reduce, sneeze_constants
% set low, high = [5, 6, 7, 8], [9, 10, 11, 12]
% set mem = memory(tables=gen.dilithium.products.rsa_reduction(ring).tables,
                   host=dict(poly_a=1024, poly_b=1024, last_column=128),
                   scratch=dict(columns=1024), aliases=dict(poly_result="poly_a"))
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
 * in [0, 2^64) and borrows from no other (gen/polymul.py).
 *
 * This program runs in constant time. Both operands are secret.
 */
.section .text.start
  {indices(range(5, 13))}
  li       x24, 24
  bn.xor   {zero}, {zero}, {zero}
  {half_masks()}

  /* Column 15 comes first: its upper half wraps into column 0, negated. */
% for n in low + high
  bn.mov   w{n}, {zero}
% endfor
  li       x25, 16
  jal      x1, add_products
  {store(low, mem.last_column)}
  bn.lid   x0, {mem.lane_bias}(x0)
  {subtract(low, [0] * 4, high)}

  li       x25, 0
  li       x27, {mem.columns}
  loopi    15
    {load(high, mem.lane_bias, stride=0)}
    addi     x25, x25, 1
    jal      x1, add_products
    jal      x1, subtract_products
    jal      x1, emit
% for to, from in zip(low, high)
    bn.mov   w{to}, w{from}
% endfor
  endloop
  {load(high, mem.last_column)}
  {add(low, low, high)}
  jal      x1, emit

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
 * clobbered registers: x27, w0 to w2, w23 to w31, ACC
 * clobbered flag groups: FG0
 */
emit:
  {sneeze_constants(mem)}
% for pair in low|batch(2)
  {reduce(limbs(pair))}
  bn.sid   x0, 0(x27++)
% endfor
  ret

% include "rsa_baseline/column.s"
{mem}
