% takes mem
% from "lanes/basics.inc" import zero
% set c = gen.dilithium.challenge
{step("setup")}
/**
 * poly_b = c t1, as c (t1 - 512) + 256 B.
 *
 * Bounds: poly_a is t1, narrow, in [0, 1024) with no offset, and is destroyed.
 * poly_b is as challenge_widen leaves it.
 *
 * This routine runs in constant time. Both operands are secret.
 *
 * @param[in]  dmem[challenge_sums]: B, from challenge_t1_prepare
 * @param[in]  dmem[challenge_values]: from challenge_transform
 * @param[in]  the registers of challenge_setup
 *
 * clobbered registers: x2 to x4, w0, w1, w3 (left all ones), w5 to w31, ACC
 * clobbered flag groups: FG0, FG1
 */
challenge_t1:
  bn.rshi  w1, w0, {zero} >> {257 - c.T1_OFFSET.bit_length()}
  li       x2, {mem.poly_a}
  jal      x1, narrow_product
  li       x3, {mem.challenge_sums}
  jal      x1, challenge_widen
  ret
