% from "lanes/basics.inc" import load, store, zero
% from "lanes/fraction.inc" import add_subtract, bias, scale, split
% from "dilithium/ntt/rotation.inc" import rotate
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
 * Bounds: integers in [0, 16q) become biased fraction lanes; gen/dilithium/ntt.py has their
 * noise.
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
  {load([20, 21, 22], mem.forward_constants)}
  li       x3, 3
  bn.lid   x3, {mem.q_lanes}(x0)
  bn.rshi  w3, w3, {zero} >> {256 - gen.dilithium.ntt.HEADROOM_BITS}
  addi     x3, x2, 0
  loopi    4
    {load(range(5, 13), 0, "x3", 128)}
    /* s_j replaces x_j, and d_j + 16q replaces x_(8-j). */
% for j in (1, 2, 3)
    bn.add   w0, w{5 + j}, w3
    bn.add   w{5 + j}, w{5 + j}, w{13 - j}
    bn.sub   w{13 - j}, w0, w{13 - j}
% endfor
    /* The odd half is O_e = s_1 S_e + s_3 S_3e + d_1 C_e + d_3 C_3e. */
% for u, v, constants in ((6, 8, 21), (12, 10, 22))
    {split(u, 13, 14)}
    {split(v, 15, 16)}
    {rotate(u, v, [13, 14], [15, 16], constants)}
% endfor
    /* O_1, O_7 = w6, w13, and O_3, O_5 = w8, w14: C_(8-e) is -C_e. */
    {add_subtract(6, 12, 13)}
    {add_subtract(8, 10, 14)}
    /* The even half is E_e = x_0 + x_4 w^4e + s_2 S_2e + d_2 C_2e. */
% for x in (5, 9, 7, 11)
    {split(x)}
    {scale(x, ["w20." ~ loop.index0] * 8)}
% endfor
    bn.add   w5, w5, {bias}
    {add_subtract(5, 9, 10)}
    {add_subtract(7, 11, 12)}
    /* E_1, E_5 = w5, w9, and E_3, E_7 = w10, w11. */
    {add_subtract(5, 7, 9)}
    {add_subtract(10, 12, 11)}
    /* E_e + O_e and E_e - O_e are the values at w^e and w^(e + 8). */
    {add_subtract(5, 6, 7)}
    {add_subtract(9, 14, 6)}
    {add_subtract(10, 8, 12)}
    {add_subtract(11, 13, 8)}
    {store([5, 7, 9, 6, 10, 12, 11, 8], 0, "x3", 128)}
    addi     x3, x3, 32
  endloop
  ret
