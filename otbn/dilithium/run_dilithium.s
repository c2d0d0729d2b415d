/**
 * Everything that ML-DSA multiplies, in one image. The word `mode` chooses:
 *
 *   small       poly_a = c poly_a, narrow, with the offset 2^15
 *   paired      the same for two polynomials, a byte each, with the offset 2^7
 *   ntt, intt   FIPS 204's transforms of poly_a, in place, from [0, 16q) to [0, q)
 *   mac_first   the sum = poly_a poly_b, pointwise
 *   mac_next    the sum += poly_a poly_b, pointwise
 *   mac_finish  poly_a = the inverse NTT of the sum
 *   challenge   transform c, narrow in poly_a with the offset 2^15
 *   t0, t1      poly_b = c poly_a, widened; t1 needs t1_prepare once for each c
 *
 * The sum and the transformed c share the scratchpad, so each ends the other.
 * Both outlast any number of transforms.
 *
 * Every mode runs in constant time. Only `mode` is public.
 */
% set ntt, plan = gen.dilithium.ntt.Ntt(ring), gen.dilithium.challenge.ChallengePlan(ring)
% set narrow_bytes = ring.poly_bytes // 2
% set mem = memory(tables=dict(ntt.tables(), **dict(ntt.inverse_tables(), **plan.tables)),
                   host=dict(mode=4, poly_a=ring.poly_bytes, poly_b=ring.poly_bytes),
                   scratch=dict(challenge_values=narrow_bytes, challenge_sums=narrow_bytes),
                   aliases=dict(ntt_sum="challenge_values"))
% from "lanes/basics.inc" import dispatch

.section .text.start
  {dispatch(modes("small", "paired", "ntt", "intt", "mac_next", "mac_first", "mac_finish", "t1",
                  "t0", "challenge", "t1_prepare"), mem.mode)}

mode_ntt:
  jal      x1, ntt_setup
  li       x2, {mem.poly_a}
  jal      x1, ntt_outer
  jal      x1, ntt_inner
  ecall

mode_intt:
  jal      x1, ntt_setup
  li       x2, {mem.poly_a}
  li       x15, {mem.inverse_constants}
  jal      x1, intt_inner
  jal      x1, intt_outer
  ecall

% for name, routine in (("first", "ntt_mac_first"), ("next", "ntt_mac"), ("finish", "ntt_sum_finish"))
mode_mac_{name}:
  jal      x1, ntt_setup
  jal      x1, {routine}
  ecall

% endfor
mode_challenge:
  jal      x1, challenge_setup
  li       x2, {mem.poly_a}
  jal      x1, challenge_transform
  ecall

mode_small:
  jal      x1, challenge_setup
  li       x2, {mem.poly_a}
  jal      x1, narrow_product
  ecall

/* s + 256 s' is one small polynomial, and its product's bytes are c s and c s'. */
mode_paired:
  jal      x1, challenge_setup
  bn.or    w2, w2, w2 >> 8
  bn.mov   w1, w2
  li       x2, {mem.poly_a}
  jal      x1, narrow_product
  ecall

% for name in ("t0", "t1", "t1_prepare")
mode_{name}:
  jal      x1, challenge_setup
  jal      x1, challenge_{name}
  ecall

% endfor
% include "dilithium/ntt/setup.s" with ring
% include "dilithium/ntt/forward_outer.s" with ring, mem
% include "dilithium/ntt/inner.s" with ring, mem, headroom_bits=gen.dilithium.ntt.HEADROOM_BITS, scaled=false
% include "dilithium/ntt/inverse_outer.s" with ring
% include "dilithium/ntt/mac.s" with ring, mem
% include "dilithium/challenge/narrow.s" with plan, mem
% include "dilithium/challenge/transposed.s"
% include "dilithium/challenge/transform.s" with plan, mem
% include "dilithium/challenge/sums.s" with mem
% include "dilithium/challenge/t1.s" with mem
% include "dilithium/challenge/wide.s" with ring, mem, offset=gen.dilithium.challenge.OFFSET
% include "kronecker_plus/t32/forward_inner.s"
% include "kronecker_plus/t32/multiply.s" with tops_offset=none
% include "kronecker_plus/t32/backward_inner.s"
{mem}
