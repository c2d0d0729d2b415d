/**
 * poly_result = poly_a * poly_b in Z_q[X]/(X^256 + 1), by five layers of the
 * NTT and 32 products of degree 7.
 *
 * Each polynomial is 256 32-bit words in [0, q), in natural order. Both inputs
 * are destroyed, and the result replaces poly_a.
 *
 * This program runs in constant time. Both operands are secret.
 */
% set mem = memory(tables=gen.dilithium.truncated.TruncatedNtt(ring).tables(),
                   host=dict(poly_a=ring.poly_bytes, poly_b=ring.poly_bytes),
                   aliases=dict(poly_result="poly_a"))

.section .text.start
  jal      x1, ntt_setup
  li       x2, {mem.poly_b}
  jal      x1, ntt_outer
  li       x2, {mem.poly_a}
  jal      x1, ntt_outer
  jal      x1, truncated_middle
  li       x15, {mem.inverse_constants}
  jal      x1, intt_outer
  ecall

% include "dilithium/ntt/setup.s" with ring
% include "dilithium/ntt/forward_outer.s" with ring, mem
% include "dilithium/ntt/truncated.s" with ring, mem
% include "dilithium/ntt/inverse_outer.s" with ring
{mem}
