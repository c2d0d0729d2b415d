/**
 * poly_result = poly_a * poly_b in Z_q[X]/(X^256 + 1), by Kronecker+ with
 * l = 64 and t = 32, on polynomials in strided order.
 *
 * Each polynomial is 256 32-bit words in [0, q), and word 16r + j holds
 * coefficient 16j + r. That is not the natural order: the words are already the
 * packed rows, so the host does step 1 as it copies them in. Both inputs are
 * destroyed, and the result replaces poly_b, in the same order.
 *
 * All of a is transformed first, into a spectrum of four blocks that starts
 * inside poly_a. Then each block of b is transformed, multiplied and taken back
 * through the inner butterflies without leaving the registers.
 *
 * This program runs in constant time. Both operands are secret.
 */
% set plan = gen.dilithium.products.strided_plan(ring, shape)
% set block_bytes = shape.block_bytes
% set mem = memory(tables=plan.tables, host=dict(poly_b=ring.poly_bytes, poly_a=ring.poly_bytes),
                   aliases=dict(poly_result="poly_b"), work=3 * block_bytes)
% set spectrum = mem.work - block_bytes
% from "lanes/basics.inc" import indices
% from "kronecker_plus/element.inc" import constants
% from "kronecker_plus/t32/slots.inc" import slot

.section .text.start
  {indices([slot|map(attribute="words")|list, slot[5].top, slot[7].top, slot[8].top])}
  {constants()}
  /* Block 0 overwrites a, so it comes last. */
  li       x2, {mem.poly_a}
% for m in (3, 2, 1, 0)
  jal      x1, forward_block_{m}
  li       x3, {spectrum + block_bytes * m}
  jal      x1, store_block
% endfor

  /* Then b, a block at a time. */
  li       x2, {mem.poly_b}
% for m in range(4)
  /* Block {m} of the product replaces that of a. */
  jal      x1, forward_block_{m}
  jal      x1, multiply
  jal      x1, backward_inner
  jal      x1, untwiddle_block_{m}
  % if not loop.last
  addi     x3, x3, {block_bytes}
  % endif
% endfor

  /* The four blocks become coefficients. */
  li       x2, {spectrum}
  li       x3, {mem.poly_result}
  jal      x1, finish
  ecall

% import "dilithium/reduction.inc" as reduction with ring, mem
% include "kronecker_plus/strided/steps_2_to_7.s" with plan, mem, reduction
{mem}
