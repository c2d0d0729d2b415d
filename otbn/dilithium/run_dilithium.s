% from "lanes/basics.inc" import dispatch
% set stored_tops = false
% set mem = memory(tables=dict(gen.dilithium.ntt.Ntt(ring).tables(), **dict(gen.dilithium.ntt.Ntt(ring).inverse_tables(), **gen.dilithium.challenge.ChallengePlan(ring).tables)),
                   host=dict(mode=4, poly_a=1024, poly_b=1024),
                   scratch=dict(challenge_values=512, challenge_sums=512),
                   aliases=dict(ntt_sum="challenge_values"))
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
% for name in ("dilithium/ntt/setup", "dilithium/ntt/forward_outer", "dilithium/ntt/inner",
               "dilithium/ntt/inverse_outer", "dilithium/ntt/mac", "dilithium/challenge/narrow",
               "dilithium/challenge/transform", "dilithium/challenge/wide",
               "kronecker_plus/t32/forward_inner", "kronecker_plus/t32/multiply",
               "kronecker_plus/t32/backward_inner")
  % include name ~ ".s"

% endfor
{mem}
