/**
 * Whole steps of ML-DSA (FIPS 204), in one image. The word `mode` chooses:
 *
 *   ntt                 poly_a = NTT(poly_a), from [0, 16q) to [0, q), and then times 5
 *   key_etaE            t = INTT(poly_a) + s2, for s2 in poly_b;
 *                       poly_a = t0, and poly_b = t1
 *   commit_wB           w = INTT(poly_a); poly_a = its low part v, and poly_b = w1
 *   verify_challengeL   build c from the draws in poly_b, for rebuild_wB
 *   rebuild_wB          as commit_wB, for w = INTT(poly_a) - 2^13 c t1, and t1 in poly_b
 *   sign_challengeL     build c from the draws in poly_b, then run level L's secret_etaE
 *   secret_eta2         poly_a = -c s and -c s', paired, for s and s' in poly_a
 *   secret_eta4         poly_a = -c s, narrow, for s in poly_a
 *   t0                  poly_b = -c t0, widened, for t0 in poly_a
 *
 * L is a level, E is eta, and B is the bits of a field of w1. The secrets, t0, t1
 * and w1 are packed as in the standard. The inverse NTT takes coefficients in
 * [0, 64q). c stays in the scratchpad until the next challenge.
 *
 * Every operand starts at the first byte of its buffer, and a run reads no other
 * word that it has not written. The routines' headers give the layouts.
 *
 * Every mode runs in constant time. Only `mode` is public.
 */
% set m = gen.dilithium.mldsa
% set plan = m.MldsaPlan(ring)
% set narrow_bytes = ring.poly_bytes // 2
% set mem = memory(tables=plan.tables,
                   host=dict(mode=4, poly_a=ring.poly_bytes, poly_b=ring.poly_bytes),
                   scratch=dict(challenge_values=narrow_bytes, challenge_sums=narrow_bytes))
% from "lanes/basics.inc" import dispatch

.section .text.start
  {dispatch(modes("ntt", "commit_w6", "commit_w4", "secret_eta2", "secret_eta4",
                  "sign_challenge44", "sign_challenge65", "sign_challenge87", "t0",
                  "rebuild_w6", "rebuild_w4", "key_eta2", "key_eta4",
                  "verify_challenge44", "verify_challenge65", "verify_challenge87"), mem.mode)}

mode_ntt:
  jal      x1, ntt_setup
  li       x2, {mem.poly_a}
  jal      x1, ntt_outer
  jal      x1, ntt_inner
  ecall

% for eta, bits in m.SECRET_BITS.items()
mode_key_eta{eta}:
  jal      x1, challenge_setup
  li       x3, {mem.poly_b}
  li       x2, {mem.poly_b + narrow_bytes}
  jal      x1, unpack_{bits}
  li       x16, {eta}
  jal      x1, key_row
  ecall

% endfor
% for bits in plan.decompositions
% for name, routine in (("commit", "intt_fractions"), ("rebuild", "rebuild"))
mode_{name}_w{bits}:
  jal      x1, {routine}
  jal      x1, decompose_w{bits}
  ecall

% endfor
% endfor
% for level, tau in m.TAU.items()
mode_sign_challenge{level}:
  li       x7, {tau}
  jal      x1, sample_in_ball
  jal      x0, mode_secret_eta{m.ETA[level]}

mode_verify_challenge{level}:
  li       x7, {tau}
  jal      x1, rebuild_prepare
  ecall

% endfor
% for eta in m.SECRET_BITS
mode_secret_eta{eta}:
  jal      x1, secret_eta{eta}
  ecall

% endfor
/* A packed field is 2^12 - t0, so with the offset 2^12 it stands for -t0. */
mode_t0:
  jal      x1, challenge_setup
  li       x3, {mem.poly_a}
  li       x2, {mem.poly_a}
  jal      x1, unpack_{m.T0_BITS}
  bn.lid   x0, {mem.narrow_units}(x0)
  jal      x1, challenge_t0
  ecall

% include "dilithium/mldsa/key.s" with ring, mem
% include "dilithium/mldsa/decompose.s" with ring, plan, mem
% include "dilithium/mldsa/rebuild.s" with ring, plan, mem
% include "dilithium/mldsa/ball.s" with mem
% include "dilithium/mldsa/secrets.s" with mem
% include "dilithium/mldsa/unpack.s" with mem, widths=[3, 4, m.T1_BITS, m.T0_BITS]
% include "dilithium/mldsa/rows.s"
% include "dilithium/mldsa/inverse.s" with ring, mem
% include "dilithium/ntt/setup.s" with ring
% include "dilithium/ntt/forward_outer.s" with ring, mem
% include "dilithium/ntt/inner.s" with ring, mem, headroom_bits=m.ROW_HEADROOM_BITS, scaled=true
% include "dilithium/challenge/narrow.s" with plan=plan.challenge, mem
% include "dilithium/challenge/transform.s" with plan=plan.challenge, mem
% include "dilithium/challenge/sums.s" with mem
% include "dilithium/challenge/wide.s" with ring, mem, offset=2 ** (m.T0_BITS - 1)
% include "kronecker_plus/t32/forward_inner.s"
% include "kronecker_plus/t32/multiply.s" with tops_offset=none
% include "kronecker_plus/t32/backward_inner.s"
{mem}
