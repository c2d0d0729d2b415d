% takes level, mem
% from "lanes/basics.inc" import zero
% from "mlkem/decompress.inc" import decompress_constants, decompress_pair, unpack_pairs
% from "mlkem/fraction.inc" import broadcast, to_fractions, unit
% set d = level.dv
% set message, offset, top_bit = w9, w10, w11
{step("sneeze")}
/**
 * Finish decryption (FIPS 203, Algorithm 15): m = Compress(v - w), with one bit.
 *
 * The bit changes where a fraction passes 1/4 or 3/4, and every integer lies a quarter
 * of a step or more from those. That is more than the noise, so w stays a fraction.
 *
 * Bounds: poly holds the transform of w, as the product of a row, and ends with m in
 * its first word. side holds v in {d} words. Both v and m have a stream in each lane.
 *
 * This routine runs in constant time. w and m are secret.
 *
 * @param[out] dmem[spare, side]: destroyed
 *
 * clobbered registers: x2 to x4, w0, w1, w3, w5 to w11, w16, w17, w21 to w23, ACC
 * clobbered flag groups: FG0
 */
recover_message:
  {decompress_constants(d)}
  li       x2, {mem.spare}
  li       x3, {mem.side}
  {unpack_pairs(d)}
  jal      x1, start_inverse
  bn.lid   x0, {mem.offsets}(x0)
  {broadcast(offset, w0.limbs[2])}
  bn.rshi  {top_bit}, {unit}, {zero} >> {256 - 31}
  bn.mov   {message}, {zero}
  loopi    16
    bn.lid   x8, {mem.spare - mem.poly}(x2)
    {decompress_pair(w7, w8, d)}
    jal      x1, inverse_pair
% for v, w in ((w7, w5), (w8, w6))
    {to_fractions(v, v)}
    /* The top bit of {v} - {w} + 1/4 enters each lane of {message} from above. */
    bn.sub   {v}, {v}, {w}
    bn.add   {v}, {v}, {offset}
    bn.and   {v}, {v}, {top_bit}
    bn.rshi  {message}, {zero}, {message} >> 1
    bn.or    {message}, {message}, {v}
% endfor
  endloop
  bn.mov   w0, {message}
  bn.sid   x0, {mem.poly}(x0)
  ret
