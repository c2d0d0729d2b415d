{# `plan` is a ChallengePlan. gen/dilithium/challenge.py checks that no value can be -1. #}
% takes plan, mem
% from "lanes/basics.inc" import indices
% from "lanes/integer.inc" import subtract
% from "kronecker_plus/element.inc" import shift, sign, take_sign
% from "kronecker_plus/t32/slots.inc" import slot, spare
% set x, y = spare, slot[0]
{step("forward")}
/**
 * Transform the challenge c into the scratchpad, for any number of products.
 *
 * The values are scaled by -1/2^17, which pays for the multiplier's sign, for
 * 1/t and for the weights. The points send the monomials to distinct powers of 4,
 * up to sign, so a scaled value is even and below 2^512 in size. It is never -1,
 * so it is stored as its residue in two words, and saves the multiplier a limb.
 *
 * Bounds: every coefficient of c is -1, 0 or 1.
 *
 * This routine runs in constant time. c is secret.
 *
 * @param[in]  x2: c, as narrow_load takes it
 * @param[in]  w1: its offset, in every lane
 * @param[out] dmem[challenge_values]: 512 bytes
 * @param[in]  the registers of challenge_setup
 *
 * clobbered registers: x3, x4, x31, w0, w5 to w31
 * clobbered flag groups: FG0, FG1
 */
challenge_transform:
  jal      x1, narrow_forward
  li       x3, {slot[0].words[0].number}
  li       x4, {mem.challenge_values}
  {indices(x.top)}
  loopi    8
    /* {x} = the next slot, whose WDRs x3 counts through */
% for word in x
    bn.movr  {word.index}, x3++
% endfor
    {shift(y, x, plan.scale, sign_in=none)}
    /* The residue is the two words less the top. */
    {take_sign("FG0")}
    {subtract(y.words, y.words, sign_extended(y.top, sign))}
% for word in y.words
    bn.sid   {word.index}, 0(x4++)
% endfor
  endloop
  ret
