% from "lanes/basics.inc" import zero
% from "kronecker_plus/element.inc" import narrow as slot, ones, shift, sign, subtract
% set x, y = slot[8], slot[0]
{step("forward")}
/**
 * Transform the challenge c into the scratchpad, for any number of products.
 *
 * The values are scaled by -1/2^17, which pays for the multiplier's sign, for
 * 1/t and for the weights. None of them can be -1 (gen/dilithium/challenge.py says why),
 * so each is stored as its residue in two words, and saves the multiplier a limb.
 *
 * Bounds: every coefficient of c is -1, 0 or 1.
 *
 * This routine runs in constant time. c is secret.
 *
 * @param[in]  x2: c as a narrow polynomial
 * @param[in]  w1: its offset, in every lane
 * @param[out] dmem[challenge_values]: 512 bytes
 * @param[in]  the registers of challenge_setup
 *
 * clobbered registers: x3, x4, x31, w0, w5 to w31
 * clobbered flag groups: FG0, FG1
 */
challenge_transform:
  jal      x1, narrow_forward
  li       x3, {slot[0][0]}
  li       x4, {mem.challenge_values}
  li       x{x[2]}, {x[2]}
  loopi    8
% for n in x
    bn.movr  x{n}, x3++
% endfor
    {shift(y, x, gen.dilithium.challenge.ChallengePlan(ring).scale, false)}
    /* The residue is the two words less the top. */
    bn.sel   {sign}, {ones}, {zero}, FG0.M
    {subtract(y[:2], y, [y[2], 0])}
    bn.sid   x{y[0]}, 0(x4++)
    bn.sid   x{y[1]}, 0(x4++)
  endloop
  ret
