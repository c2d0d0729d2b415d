% takes ring
% from "lanes/basics.inc" import load, store
% from "dilithium/fraction.inc" import bias, to_integers with ring
% import "dilithium/ntt/inverse_outer.inc" as outer with ring
{step("backward")}
/**
 * The last three layers of the inverse NTT (FIPS 204, Algorithm 42).
 *
 * Bounds: unbiased fraction lanes become integers in [0, q).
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
  {load(outer.constants, 0, x15)}
  addi     x3, x2, 0
  loopi    4
    {load(outer.inputs, 0, x3, outer.block_bytes)}
    {outer.separate()}
    /* x_0, x_4 and the s_j carry the bias to every output. */
% for x in outer.carriers
    bn.add   {x}, {x}, {bias}
% endfor
    {outer.recombine()}
% for x in outer.outputs
    {to_integers(x)}
    {store(x, outer.block_bytes * loop.index0, x3)}
% endfor
    addi     x3, x3, 32
  endloop
  ret
