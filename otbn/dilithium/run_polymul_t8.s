% from "lanes/basics.inc" import indices
% from "kronecker_plus/element.inc" import constants
% set p = gen.dilithium.products.product_plan(ring, shape)
% set element_bytes, block_bytes = p.shape.element_bytes, p.shape.block_bytes
% set mem = memory(tables=p.tables, host=dict(poly_b=1024, poly_a=1024),
                   aliases=dict(poly_result="poly_b"), work=5 * block_bytes - 1024)
% set b_block, spectrum = mem.poly_a, mem.poly_a + block_bytes
/**
 * poly_result = poly_a * poly_b in Z_q[X]/(X^256 + 1), by Kronecker+ with
 * l = 64 and t = 8: eight products modulo 2^2048 + 1.
 *
 * Each polynomial is 256 32-bit words in [0, q), in natural order. Both inputs
 * are destroyed, and the result replaces poly_b.
 *
 * Two whole spectra would not fit DMEM. That of a is kept, as four blocks of
 * two elements, and starts inside poly_a. That of b passes through the start of
 * poly_a, one block at a time.
 *
 * This program runs in constant time. Both operands are secret.
 */
.section .text.start
  {indices(range(5, 32))}
  {constants()}
  bn.lid   x28, {mem.q_lanes}(x0)
  li       x2, {mem.poly_b}
  jal      x1, snort
  li       x2, {mem.poly_a}
  jal      x1, snort

  /* Block 0 overwrites a, so it comes last. */
% for m in (3, 2, 1, 0)
  jal      x1, forward_outer_{m}
  jal      x1, weights_{m}
  li       x3, {spectrum + block_bytes * m}
  jal      x1, forward_inner
% endfor

  li       x2, {mem.poly_b}
% for m in range(4)
  /* Block {m} of the product replaces that of a. */
  jal      x1, forward_outer_{m}
  jal      x1, weights_{m}
  li       x3, {b_block}
  jal      x1, forward_inner
  li       x4, {spectrum + block_bytes * m}
  jal      x1, multiply
  li       x3, {spectrum + block_bytes * m}
  jal      x1, backward_inner
  jal      x1, untwiddle_{m}
% endfor

  li       x2, {spectrum}
  jal      x1, backward_outer
  jal      x1, unweight
  li       x3, {mem.poly_result}
  jal      x1, sneeze
  ecall

% include "kronecker_plus/snort.s"
% for name in ("weights", "forward", "multiply", "backward", "unweight")

  % include "kronecker_plus/t8/" ~ name ~ ".s"
% endfor

% include "kronecker_plus/sneeze.s"
{mem}
