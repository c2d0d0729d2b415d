% takes level
% from "lanes/basics.inc" import load, zero
% from "lanes/streams.inc" import take_field
% from "mlkem/fraction.inc" import low_bits, low_lanes
% set bits = gen.mlkem.levels.KEY_BITS
% set form = gen.lanes.Streams(4 * bits, lane=64)
% set stream, mask = span(w5, w7), w9
% set step_bytes = 32 * level.k
{step("snort")}
/**
 * Turn blocks of a key's polynomials into a row for multiply_row, in place.
 *
 * This is ByteDecode with 12 bits (FIPS 203, Algorithm 6), but does not reduce. Each
 * limb has the stream of a quarter. Three words of a term give four steps, and lie
 * where that term's first three of those will. The fourth place is not read.
 *
 * This routine runs in constant time. The key may be secret.
 *
 * @param[in]  x16: the number of blocks, which is even
 * @param[in]  x17: the row
 *
 * clobbered registers: x2, x3, w0, w1, w5 to w7, w9
 * clobbered flag groups: FG0
 */
decode_row:
  {low_bits(mask, bits)}
  addi     x2, x17, 0
  srli     x3, x16, 1
  loop     x3
    loopi    {level.k}
      {load(stream, 0, x2, stride=step_bytes)}
% for i in range(form.fields)
      {take_field(w0, stream, i, form, {32: low_lanes})}
      /* Each of its two pairs gets a lane, and then each coefficient half a lane. */
      bn.and   w1, {low_lanes}, w0 >> {2 * bits}
      bn.and   w0, w0, {low_lanes}
      bn.or    w0, w0, w1 << 32
      bn.rshi  w1, {zero}, w0 >> {bits}
      bn.and   w1, w1, {mask}
      bn.and   w0, w0, {mask}
      bn.or    w0, w0, w1 << 16
      bn.sid   x0, {i * step_bytes}(x2{"++" if loop.last})
% endfor
    endloop
    addi     x2, x2, {(form.fields - 1) * step_bytes}
  endloop
  ret
