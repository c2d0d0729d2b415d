% from "lanes/basics.inc" import load, store
% from "lanes/fraction.inc" import add_subtract, add_wide_bias, bias, scale, to_integers, to_limbs
% from "dilithium/ntt/rotation.inc" import rotate
{step("backward")}
/**
 * The last three layers of the inverse NTT (FIPS 204, Algorithm 42).
 *
 * This is ntt_outer backwards, with its names. Every value passes through one
 * multiplication, so the constants carry any scale factor for free.
 *
 * Bounds: unbiased fraction lanes become integers in [0, q). The even half sums
 * eight blocks before its conversion, and so takes the wide one.
 *
 * This routine runs in constant time. Coefficients are secret.
 *
 * @param[in]  x2: the polynomial, transformed in place
 * @param[in]  x15: the three words of constants
 * @param[in]  the registers of ntt_setup
 *
 * clobbered registers: x3, w0 to w2, w5 to w17, w20 to w22, ACC
 * clobbered flag groups: FG0
 */
intt_outer:
  {load([20, 21, 22], 0, "x15")}
  addi     x3, x2, 0
  loopi    4
    {load(range(5, 13), 0, "x3", 128)}
    /* E_1, E_5, E_3, E_7 = w5, w7, w9, w11; O_1, O_5, O_3, O_7 = w13, w6, w8, w10. */
    {add_subtract(5, 6, 13)}
    {add_subtract(7, 8, 6)}
    {add_subtract(9, 10, 8)}
    {add_subtract(11, 12, 10)}
    /* The even half comes apart into x_0, x_4, s_2, d_2 = w5, w11, w12, w9. */
    {add_subtract(5, 7, 12)}
    {add_subtract(9, 11, 7)}
    {add_wide_bias("w5")}
    {add_wide_bias("w12")}
    {add_subtract(5, 9, 11)}
    {add_subtract(12, 7, 9)}
% for x in (5, 11, 12, 9)
    {to_limbs(x, wide=true)}
    {scale(x, ["w20." ~ loop.index0] * 8)}
% endfor
    /* The odd half comes apart into s_1, s_3 = w13, w8 and d_1, d_3 = w7, w10. */
    bn.add   w13, w13, {bias}
    bn.add   w8, w8, {bias}
    {add_subtract(13, 10, 7)}
    {add_subtract(8, 6, 10)}
% for u, v, constants in ((13, 8, 21), (7, 10, 22))
    {to_limbs(u, 14, 15)}
    {to_limbs(v, 16, 17)}
    {rotate(u, v, [14, 15], [16, 17], constants)}
% endfor
    /* x_j, x_(8-j) = s_j + d_j, s_j - d_j: the constants have halved them. */
% for x in (5, 11, 12, 13, 8)
    bn.add   w{x}, w{x}, {bias}
% endfor
    {add_subtract(12, 9, 6)}
    {add_subtract(13, 7, 9)}
    {add_subtract(8, 10, 7)}
% for x in (5, 13, 12, 8, 11, 7, 6, 9)
    {to_integers(x)}
    {store([x], 128 * loop.index0, "x3")}
% endfor
    addi     x3, x3, 32
  endloop
  ret
