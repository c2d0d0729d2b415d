{# gen/dilithium/ntt.py checks the noise. #}
% takes ring, mem
% from "lanes/basics.inc" import load, store, zero
% from "dilithium/fraction.inc" import add_subtract, bias, scale, split with ring
% from "dilithium/ntt/rotation.inc" import rotate with ring
% set x, block_bytes = span(w5, w12), ring.poly_bytes // 8
% set even_constants, sines, cosines = span(w20, w22)
% set u_limbs, v_limbs = spread(w13, w14), spread(w15, w16)
{step("forward")}
/**
 * The first three layers of the NTT (FIPS 204, Algorithm 41), in one step.
 *
 * With x_j the eight blocks of 32 coefficients and w a 16th root of unity, block
 * k becomes the sum of x_j w^(je), for e = (1, 9, 5, 13, 3, 11, 7, 15)[k]. Write
 * w^e = C_e + S_e and w^-e = C_e - S_e. Then x_j and x_(8-j) enter only as their
 * sum s_j and difference d_j, which leaves ten multiplications and, since the
 * inputs are integers, no conversion.
 *
 * Bounds: integers in [0, 16q) become biased fraction lanes, with little enough
 * noise for the five layers that follow.
 *
 * This routine runs in constant time. Coefficients are secret.
 *
 * @param[in]  x2: the polynomial, transformed in place
 * @param[in]  the registers of ntt_setup
 *
 * clobbered registers: x3, w0 to w3, w5 to w16, w20 to w22, ACC
 * clobbered flag groups: FG0
 */
ntt_outer:
  {load([even_constants, sines, cosines], mem.forward_constants)}
  /* w3 = 16q in every lane */
  li       x3, 3
  bn.lid   x3, {mem.q_lanes}(x0)
  bn.rshi  w3, w3, {zero} >> {256 - gen.dilithium.ntt.HEADROOM_BITS}
  addi     x3, x2, 0
  loopi    4
    /* {x} = one word of each x_j */
    {load(x, 0, x3, block_bytes)}
    /* s_j replaces x_j, and d_j + 16q replaces x_(8-j). */
% for j in (1, 2, 3)
    bn.add   w0, {x[j]}, w3
    bn.add   {x[j]}, {x[j]}, {x[8 - j]}
    bn.sub   {x[8 - j]}, w0, {x[8 - j]}
% endfor
    /* The odd half is O_e = s_1 S_e + s_3 S_3e + d_1 C_e + d_3 C_3e. */
% for u, v, constants in ((x[1], x[3], sines), (x[7], x[5], cosines))
    {split(u, u_limbs)}
    {split(v, v_limbs)}
    {rotate(u, v, u_limbs, v_limbs, constants)}
% endfor
    /* O_1, O_7 = w6, w13, and O_3, O_5 = w8, w14: C_(8-e) is -C_e. */
    {add_subtract(w6, w12, w13)}
    {add_subtract(w8, w10, w14)}
    /* The even half is E_e = x_0 + x_4 w^4e + s_2 S_2e + d_2 C_2e. */
% for term, constant in zip((x[0], x[4], x[2], x[6]), even_constants.limbs)
    {split(term)}
    {scale(term, [constant])}
% endfor
    /* x_0 reaches every output, and carries the bias there. */
    bn.add   w5, w5, {bias}
    {add_subtract(w5, w9, w10)}
    {add_subtract(w7, w11, w12)}
    /* E_1, E_5 = w5, w9, and E_3, E_7 = w10, w11. */
    {add_subtract(w5, w7, w9)}
    {add_subtract(w10, w12, w11)}
    /* E_e + O_e and E_e - O_e are the values at w^e and w^(e + 8). */
    {add_subtract(w5, w6, w7)}
    {add_subtract(w9, w14, w6)}
    {add_subtract(w10, w8, w12)}
    {add_subtract(w11, w13, w8)}
    {store([w5, w7, w9, w6, w10, w12, w11, w8], 0, x3, block_bytes)}
    addi     x3, x3, 32
  endloop
  ret
