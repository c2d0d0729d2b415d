{# gen/dilithium/truncated.py checks the noise. #}
% takes ring, mem
% from "lanes/basics.inc" import load, store
% from "dilithium/fraction.inc" import inverse_butterfly with ring
% from "dilithium/ntt/radix4.inc" import radix4_butterfly with ring
% import "dilithium/ntt/base_case.inc" as base with ring, mem
% set a, b, less_half = span(w5, w8), span(w9, w12), w4
{# A group is four words of each operand, and has three words of constants. #}
% set layer5, layer4, zetas = span(w20, w22)
% set group_bytes, constants_bytes = 32 * a|length, 3 * 32
% set forward_twiddle, inverse_twiddle, q_inverse, _ = layer4.limbs
% set inverses = layer5
% set first_zeta, second_zeta = zetas.limbs|batch(2)
% set second_inverse, first_inverse = inverses.limbs|batch(2)
{step("forward")}
/**
 * The middle of the truncated product: layers 4 and 5 of both operands, the
 * products modulo X^8 - zeta, and the same two layers backwards.
 *
 * A word is then one residue of degree 7, so no lane ever changes places.
 *
 * Bounds: biased fraction lanes become unbiased ones, with a factor -32/2^64.
 * Their noise is little enough for the three layers of intt_outer.
 *
 * This routine runs in constant time. Coefficients are secret.
 *
 * @param[in]  dmem[poly_a], dmem[poly_b]: the operands after ntt_outer
 * @param[out] dmem[poly_a]: the product, for intt_outer
 * @param[in]  the registers of ntt_setup
 *
 * clobbered registers: x3, x4, x15, w0 to w22, w29, w30, ACC
 * clobbered flag groups: FG0
 */
truncated_middle:
  {base.setup()}
  /* {less_half} = the fraction of -1/2 in every lane */
  bn.lid   x0, {mem.less_half}(x0)
  bn.mov   {less_half}, w0
  li       x3, 0
  li       x4, {mem.group_twiddles}
  li       x15, {mem.group_twiddles + 8 * constants_bytes - 32}
  loopi    8
    {load(a, mem.poly_a, x3)}
    {load(b, mem.poly_b, x3)}
% for word in (layer5, layer4, zetas)
    bn.lid   {word.index}, 0(x4++)
% endfor
% for x in (a, b)
    /* Layers 4 and 5 of {x}. {x[0]} takes the base case's -1/2 to every result. */
    bn.add   {x[0]}, {x[0]}, {less_half}
    {radix4_butterfly(x, forward_twiddle, layer5)}
% endfor

    {step("multiply")}
    /* The inverses of the zetas are those of the mirror group, negated. */
    bn.lid   {inverses.index}, 0(x15)
    bn.not   {inverses}, {inverses}
    addi     x15, x15, -{constants_bytes}
    {base.base_case(a.low, b.low, first_zeta, first_inverse, q_inverse)}
    {base.base_case(a.high, b.high, second_zeta, second_inverse, q_inverse)}

    {step("backward")}
    {inverse_butterfly(a[0], a[2], [inverse_twiddle])}
    {inverse_butterfly(a[1], a[3], [inverse_twiddle])}
    {store(a, mem.poly_a, x3)}
    addi     x3, x3, {group_bytes}
  endloop
  ret
