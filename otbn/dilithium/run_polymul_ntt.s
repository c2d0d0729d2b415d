/**
 * poly_result = poly_a * poly_b in Z_q[X]/(X^256 + 1), by FIPS 204's NTT.
 *
 * Each polynomial is 256 32-bit words in [0, q), in natural order. Both inputs
 * are destroyed, and the result replaces poly_a.
 *
 * This program runs in constant time. Both operands are secret.
 */
% set mem = memory(tables=gen.dilithium.ntt.Ntt(ring).tables(),
                   host=dict(poly_a=ring.poly_bytes, poly_b=ring.poly_bytes),
                   scratch=dict(ntt_sum=ring.poly_bytes), aliases=dict(poly_result="poly_a"))

.section .text.start
  jal      x1, ntt_setup
% for operand in (mem.poly_a, mem.poly_b)
  li       x2, {operand}
  jal      x1, ntt_outer
  jal      x1, ntt_inner
% endfor
  jal      x1, ntt_mac_first
  jal      x1, ntt_sum_finish
  ecall

% include "dilithium/ntt/setup.s" with ring
% include "dilithium/ntt/forward_outer.s" with ring, mem
% include "dilithium/ntt/inner.s" with ring, mem, headroom_bits=gen.dilithium.ntt.HEADROOM_BITS, scaled=false
% include "dilithium/ntt/mac.s" with ring, mem
% include "dilithium/ntt/inverse_outer.s" with ring
{mem}
