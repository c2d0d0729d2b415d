/**
 * poly_result = poly_a * poly_b in Z_q[X]/(X^256 + 1), by Kronecker+ with
 * l = 64 and t = 32: 32 products modulo 2^512 + 1.
 *
 * Each polynomial is 256 32-bit words in [0, q), in natural order. Both inputs
 * are destroyed, and the result replaces poly_b.
 *
 * All of a is transformed first, into a spectrum of four blocks that starts
 * inside poly_a. Then each block of b is transformed, multiplied and taken back
 * through the inner butterflies without leaving the registers.
 *
 * This program runs in constant time. Both operands are secret.
 */
% set plan = gen.dilithium.products.product_plan(ring, shape)
% set block_bytes = shape.block_bytes
% set mem = memory(tables=plan.tables, host=dict(poly_b=ring.poly_bytes, poly_a=ring.poly_bytes),
                   aliases=dict(poly_result="poly_b"), work=3 * block_bytes)
% set spectrum = mem.work - block_bytes
% from "lanes/basics.inc" import indices
% from "kronecker_plus/element.inc" import constants
% from "kronecker_plus/t32/slots.inc" import addressed

.section .text.start
  {indices(addressed)}
  {constants()}
  /* Pack both operands, with q added to their odd lanes. */
  bn.lid   x28, {mem.q_lanes}(x0)
  li       x2, {mem.poly_b}
  jal      x1, snort
  li       x2, {mem.poly_a}
  jal      x1, snort

  /* Block 0 overwrites a, so it comes last. */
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
  addi     x4, x3, 0
  jal      x1, multiply
  jal      x1, backward_inner
  jal      x1, untwiddle_block_{m}
  % if not loop.last
  addi     x3, x3, {block_bytes}
  % endif
% endfor

  /* The four blocks become rows, and the rows coefficients. */
  li       x2, {spectrum}
  jal      x1, backward_outer
  li       x3, {mem.poly_result}
  jal      x1, sneeze
  ecall

% include "kronecker_plus/t32/steps_1_to_6.s" with plan, mem
% import "dilithium/reduction.inc" as reduction with ring, mem
% include "kronecker_plus/t32/sneeze.s" with shape, reduction
{mem}
