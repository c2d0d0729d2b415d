{# gen/dilithium/ntt.py checks the noise. #}
% takes ring, mem
% from "lanes/basics.inc" import load, store
% from "dilithium/fraction.inc" import forward_butterfly, inverse_butterfly with ring
% from "dilithium/ntt/base_case.inc" import base_case with ring
% set a, b = span(w5, w8), span(w9, w12)
{# A group is four words of each operand, and has two words of constants. #}
% set twiddles, zetas = w21, w22
% set group_bytes, constants_bytes = 32 * a|length, 2 * 32
% set layer4, layer5_low, layer5_high, q_inverse = twiddles.limbs
% set first_zeta, second_zeta = zetas.limbs|batch(2)
{step("forward")}
/**
 * The middle of the truncated product: layers 4 and 5 of both operands, the
 * products modulo X^8 - zeta, and the same two layers backwards.
 *
 * A word is then one residue of degree 7, so no lane ever changes places.
 *
 * Bounds: biased fraction lanes become unbiased ones, with a factor -16/2^64.
 * Their noise is little enough for the three layers of intt_outer.
 *
 * This routine runs in constant time. Coefficients are secret.
 *
 * @param[in]  dmem[poly_a], dmem[poly_b]: the operands after ntt_outer
 * @param[out] dmem[poly_a]: the product, for intt_outer
 * @param[in]  the registers of ntt_setup
 *
 * clobbered registers: x3, x4, x15, w0 to w22, ACC
 * clobbered flag groups: FG0
 */
truncated_middle:
  li       x3, 0
  li       x4, {mem.group_twiddles}
  li       x15, {mem.group_twiddles + 7 * constants_bytes}
  loopi    8
    {load(a, mem.poly_a, x3)}
    {load(b, mem.poly_b, x3)}
    bn.lid   {twiddles.index}, 0(x4++)
    bn.lid   {zetas.index}, 0(x4++)
% for x in (a, b)
    /* Layers 4 and 5 of {x} */
    {forward_butterfly(x[0], x[2], [layer4])}
    {forward_butterfly(x[1], x[3], [layer4])}
    {forward_butterfly(x[0], x[1], [layer5_low])}
    {forward_butterfly(x[2], x[3], [layer5_high])}
% endfor
    {base_case(a[0], b[0], first_zeta, q_inverse)}
    {base_case(a[2], b[2], second_zeta, q_inverse)}
    /* The other two words have the opposite zetas. */
    bn.not   {zetas}, {zetas}
    {base_case(a[1], b[1], first_zeta, q_inverse)}
    {base_case(a[3], b[3], second_zeta, q_inverse)}

    {step("backward")}
    /* The inverse twiddles are those of the mirror group, negated. */
    bn.lid   {twiddles.index}, 0(x15)
    addi     x15, x15, -{constants_bytes}
    {inverse_butterfly(a[0], a[1], [layer5_high])}
    {inverse_butterfly(a[2], a[3], [layer5_low])}
    {inverse_butterfly(a[0], a[2], [layer4])}
    {inverse_butterfly(a[1], a[3], [layer4])}
    {store(a, mem.poly_a, x3)}
    addi     x3, x3, {group_bytes}
  endloop
  ret
