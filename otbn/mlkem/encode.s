% takes mem
% from "lanes/basics.inc" import zero
% from "lanes/streams.inc" import put_field
% from "mlkem/fraction.inc" import low_lanes, widen
% set form = gen.lanes.Streams(4 * gen.mlkem.levels.KEY_BITS, lane=64)
% set stream, fields = span(w5, w7), span(w9, w12)
{step("sneeze")}
/**
 * ByteEncode of narrow polynomials with 12 bits (FIPS 203, Algorithm 5), to poly.
 *
 * Each takes 12 words, with the stream of a quarter in each limb.
 *
 * Bounds: coefficients are below 2^12.
 *
 * This routine runs in constant time. Coefficients may be secret.
 *
 * @param[in]  x16: the number of polynomials
 * @param[in]  x17: the first, which must lie above the results
 *
 * clobbered registers: x2, x4, x16, x17, w0 to w2, w5 to w7, w9 to w12
 * clobbered flag groups: FG0
 */
encode_key:
  /* A polynomial is four periods. */
  li       x2, {mem.poly}
  slli     x16, x16, 2
  loop     x16
    li       x4, {fields[0].number}
    loopi    {form.fields}
      bn.lid   x0, 0(x17++)
      {widen(w1, w2, w0)}
% for pairs in (w1, w2)
      /* Each pair of {pairs} closes up to 24 bits. */
      bn.rshi  w0, {zero}, {pairs} >> 20
      bn.or    {pairs}, {pairs}, w0
      bn.and   {pairs}, {pairs}, {low_lanes}
% endfor
      /* The two pairs of each limb are the next field in {fields}. */
      bn.or    w0, w1, w2 << 24
      bn.movr  x4++, x0
    endloop
% for field in fields
    {put_field(stream, loop.index0, field, form, {32: low_lanes})}
% endfor
% for word in stream
    bn.sid   {word.index}, 0(x2++)
% endfor
  endloop
  ret
