{# gen/dilithium/ntt.py checks the noise. #}
% takes ring, mem
% from "dilithium/fraction.inc" import bias, limbs, scale, split, to_integers with ring
% set expanders, fractions = w22, span(w5, w8)
% set q_inverse = expanders.limbs[0]
{step("multiply")}
/**
 * Add the pointwise product of poly_a and poly_b to the sum in the scratchpad.
 *
 * b times 1/q modulo 2^64 is the 64-bit fraction of -b/2^64, so the sum is kept
 * in fraction lanes with that factor, which ntt_sum_finish takes off.
 * ntt_mac_first starts a new sum.
 *
 * Bounds: operands lie in [0, q). The noise of {gen.dilithium.ntt.MAC_TERMS} terms is within what the
 * conversion tolerates.
 *
 * These routines run in constant time. Coefficients are secret.
 *
 * @param[in]  the registers of ntt_setup
 *
 * clobbered registers: x4, w0 to w2, w5 to w8, w22, ACC
 * clobbered flag groups: FG0
 */
ntt_mac_first:
  bn.mov   w0, {bias}
  li       x4, {mem.ntt_sum}
  loopi    32
    bn.sid   x0, 0(x4++)
  endloop
ntt_mac:
  bn.lid   {expanders.index}, {mem.expanders}(x0)
  li       x4, 0
  loopi    32
    bn.lid   x0, {mem.poly_b}(x4)
    {split(w0)}
    /* Two fractions a word, since each product spills into the next limb. */
% for word, even, odd in zip(fractions, limbs.even.limbs, limbs.odd.limbs)
    bn.mulqacc.z {even}, {q_inverse}, 0
    bn.mulqacc.wo {word}, {odd}, {q_inverse}, 128
% endfor
    bn.lid   x0, {mem.poly_a}(x4)
    {split(w0)}
    {scale(w1, fractions.limbs[::2])}
    bn.lid   x0, {mem.ntt_sum}(x4)
    bn.add   w0, w0, w1
    bn.sid   x0, {mem.ntt_sum}(x4++)
  endloop
  ret

/**
 * poly_a = the inverse NTT of the sum, exactly scaled, in [0, q).
 *
 * This routine runs in constant time. Coefficients are secret.
 *
 * @param[in]  the registers of ntt_setup
 *
 * clobbered registers: x2 to x4, x15, w0 to w2, w5 to w22, ACC
 * clobbered flag groups: FG0
 */
ntt_sum_finish:
  li       x2, {mem.poly_a}
  li       x4, 0
  loopi    32
    bn.lid   x0, {mem.ntt_sum}(x4)
    {to_integers(w0)}
    bn.sid   x0, {mem.poly_a}(x4++)
  endloop
  li       x15, {mem.sum_constants}
  jal      x1, intt_inner
  jal      x1, intt_outer
  ret
