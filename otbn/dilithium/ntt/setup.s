% from "lanes/basics.inc" import indices, zero
% from "lanes/fraction.inc" import butterfly_masks
% from "lanes/transpose.inc" import half_masks
{step("setup")}
/**
 * Set up the registers that every routine on fraction lanes expects.
 *
 * @param[out] x5 to x13, x20 to x22: their own numbers
 * @param[out] w23 to w31: the masks of fraction.inc
 *
 * clobbered registers: x5 to x13, x20 to x22, w4, w23 to w31
 * clobbered flag groups: FG0
 */
ntt_setup:
  {indices(range(5, 14))}
  {indices(range(20, 23))}
  bn.xor   {zero}, {zero}, {zero}
  {half_masks()}
  {butterfly_masks()}
  ret
