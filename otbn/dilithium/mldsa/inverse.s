% takes ring, mem
% from "lanes/basics.inc" import load, store
% import "dilithium/ntt/inverse_outer.inc" as outer with ring
{step("backward")}
/**
 * The inverse NTT of poly_a (FIPS 204, Algorithm 42), left in fraction lanes.
 *
 * Each caller has something to add modulo q, which fraction lanes do for free,
 * and then converts the sums itself.
 *
 * Bounds: integers in [0, {2 ** gen.dilithium.mldsa.ROW_HEADROOM_BITS}q) become unbiased fraction lanes.
 *
 * This routine runs in constant time. Coefficients are secret.
 *
 * @param[out] the registers of ntt_setup
 *
 * clobbered registers: x2 to x13, x20 to x22, w0 to w2, w4 to w31, ACC
 * clobbered flag groups: FG0
 */
intt_fractions:
  jal      x1, ntt_setup
  li       x2, {mem.poly_a}
  jal      x1, intt_inner
  {load(outer.constants, mem.inverse_constants)}
  /* The last three layers, on one word of each block at a time. */
  loopi    4
    {load(outer.inputs, 0, x2, outer.block_bytes)}
    {outer.separate()}
    {outer.recombine()}
    {store(outer.outputs, 0, x2, outer.block_bytes)}
    addi     x2, x2, 32
  endloop
  ret
