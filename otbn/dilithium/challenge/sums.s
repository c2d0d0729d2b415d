% takes mem
% from "lanes/basics.inc" import zero
{step("setup")}
/**
 * Once for each c, compute B = c (2 + 2X + 2X^2 + ...) for products with t1.
 *
 * t1 is too large for a narrow product, and t1 - 512 is not. Then c t1 is
 * c (t1 - 512) + 256 B.
 *
 * This routine runs in constant time. c is secret.
 *
 * @param[out] dmem[challenge_sums]: B, narrow, with the offset in w2
 * @param[in]  dmem[challenge_values]: from challenge_transform
 * @param[in]  the registers of challenge_setup
 *
 * clobbered registers: x2 to x4, w0, w1, w3 (left all ones), w5 to w31, ACC
 * clobbered flag groups: FG0, FG1
 */
challenge_t1_prepare:
  bn.add   w0, w0, w0
  li       x2, {mem.challenge_sums}
  addi     x3, x2, 0
  loopi    16
    bn.sid   x0, 0(x3++)
  endloop
  bn.mov   w1, {zero}
  jal      x1, narrow_product
  ret
