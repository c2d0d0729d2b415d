% takes mem
% from "lanes/basics.inc" import end_outer_loop, zero
% set nonzero, negative, at_i, at_j, moved, bytes = span(w5, w10)
% set units = w1
{step("snort")}
/**
 * Build c from the draws of SampleInBall (FIPS 204, Algorithm 29), and transform it.
 *
 * c grows in two maps with a bit for each coefficient: whether it is non-zero,
 * and whether it is negative. So a draw chooses bits, and never an address.
 *
 * Bounds: the draw for i, from 256 - tau to 255, is a 32-bit word that holds
 * j + 256 s, with j in [0, i] and s in [0, 1].
 *
 * This routine runs in constant time. The draws are secret, and tau is public.
 *
 * @param[in]  x7: tau
 * @param[in]  dmem[poly_b]: the draws; destroyed
 * @param[out] dmem[challenge_values]: as challenge_transform leaves it
 *
 * clobbered registers: x2 to x31, w0 to w31, MOD
 * clobbered flag groups: FG0, FG1
 */
sample_in_ball:
  jal      x1, challenge_setup
  bn.mov   {units}, w0
  bn.wsrw  MOD, {zero}
  bn.mov   {nonzero}, {zero}
  bn.mov   {negative}, {zero}
  /* {at_i} = 2^i, for the first i */
  bn.addi  {at_i}, {zero}, 1
  loop     x7
    bn.rshi  {at_i}, {at_i}, {at_i} >> 1
  endloop
  li       x2, {mem.poly_b}
  li       x10, 1
  loop     x7
    lw       x3, 0(x2)
    addi     x2, x2, 4
    /* {at_j} = 2^(j mod 32), by way of MOD */
    sll      x4, x10, x3
    csrrw    x0, MOD0, x4
    bn.wsrr  {at_j}, MOD
    /* FG1's flags C, M, L and Z = bits 5, 6 and 7 of j, and s. Then {at_j} = 2^j. */
    srli     x3, x3, 5
    csrrw    x0, FG1, x3
% for flag, distance in (("C", 32), ("M", 64), ("L", 128))
    bn.rshi  w0, {at_j}, {zero} >> {256 - distance}
    bn.sel   {at_j}, w0, {at_j}, FG1.{flag}
% endfor
    /* One more coefficient is non-zero: c_j if it was zero, and otherwise c_i. */
    bn.and   w0, {nonzero}, {at_j}
    bn.sel   w0, {at_j}, {at_i}, FG0.Z
    bn.or    {nonzero}, {nonzero}, w0
    /* c_i takes the sign that c_j had, and c_j takes s. */
    bn.and   w0, {negative}, {at_j}
    bn.sel   {moved}, {zero}, {at_i}, FG0.Z
    bn.xor   {negative}, {negative}, w0
    bn.or    {negative}, {negative}, {moved}
    bn.sel   w0, {at_j}, {zero}, FG1.Z
    bn.or    {negative}, {negative}, w0
    bn.add   {at_i}, {at_i}, {at_i}
  endloop

  li       x2, {mem.poly_b}
  loopi    2
    /* Each 16-bit lane of {bytes} = the next byte of {nonzero}, and that of {negative} above it */
    loopi    16
% for map in (nonzero, negative)
      bn.rshi  {bytes}, {map}, {bytes} >> 8
      bn.rshi  {map}, {zero}, {map} >> 8
% endfor
    endloop
    /* Bit i of those bytes gives row i, as c + 1 = 1 + non-zero - 2 negative. */
    loopi    8
      bn.and   w0, {units}, {bytes}
      bn.add   w0, w0, {units}
      bn.and   {moved}, {units}, {bytes} >> 8
      bn.sub   w0, w0, {moved}
      bn.sub   w0, w0, {moved}
      bn.sid   x0, 0(x2++)
      bn.rshi  {bytes}, {zero}, {bytes} >> 1
    endloop
    {end_outer_loop()}
  endloop
  li       x2, {mem.poly_b}
  jal      x0, challenge_transform
