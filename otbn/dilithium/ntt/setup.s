% takes ring
% from "lanes/basics.inc" import indices, zero
% from "lanes/transpose.inc" import half_masks
% from "dilithium/fraction.inc" import butterfly_masks with ring
{step("setup")}
/**
 * Set up the registers that every routine on fraction lanes expects.
 *
 * @param[out] x5 to x13, x20 to x22: their own numbers
 * @param[out] w23 to w31: the masks and the bias of fraction lanes
 *
 * clobbered registers: x5 to x13, x20 to x22, w4, w23 to w31
 * clobbered flag groups: FG0
 */
ntt_setup:
  {indices([span(w5, w13), span(w20, w22)])}
  bn.xor   {zero}, {zero}, {zero}
  {half_masks()}
  {butterfly_masks()}
  ret
