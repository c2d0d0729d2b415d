{# gen/dilithium/mldsa.py checks the noise. #}
% takes ring, mem
% from "lanes/basics.inc" import end_outer_loop, zero
% from "lanes/fields.inc" import pack
% from "dilithium/fraction.inc" import bias, even_lanes, f, to_integers, unit with ring
% set m = gen.dilithium.mldsa
% set secret = mem.poly_b + ring.poly_bytes // 2
% set t, fields, low_halves, t0_mask, half = span(w5, w9)
{step("sneeze")}
/**
 * One row of a key: t = INTT(poly_a) + s2, rounded and packed.
 *
 * This is Power2Round (FIPS 204, Algorithm 35) with the encodings of skEncode and
 * pkEncode. For u = t + 2^12 - 1, t1 is u div 2^13, and the field 2^12 - t0 is the
 * complement of u's low 13 bits.
 *
 * Bounds: poly_a is as intt_fractions takes it. A field of s2 is eta - s2, and
 * may have any value. It is small, so 2^{f.spare_bits} times it serves as its fraction.
 *
 * This routine runs in constant time. Coefficients are secret.
 *
 * @param[in]  dmem[poly_b + 512]: the fields of s2, in rows
 * @param[in]  x16: eta
 * @param[out] dmem[poly_a]: t0, packed; dmem[poly_b]: t1, packed
 * @param[in]  the registers of challenge_setup
 *
 * clobbered registers: x2 to x13, x20 to x22, w0 to w2, w4 to w31, ACC
 * clobbered flag groups: FG0
 */
key_row:
  /* The fields of s2 become narrow. */
  li       x2, {secret}
  jal      x1, narrow_load
  jal      x1, narrow_store
  jal      x1, intt_fractions

  /* s2 is eta less its field, so the bias takes the fraction of eta. */
  bn.rshi  w0, {unit}, {zero} >> {256 - f.spare_bits}
  loop     x16
    bn.add   {bias}, {bias}, w0
  endloop
  /* {low_halves}, {t0_mask}, {half} = 2^16 - 1, 2^{m.T0_BITS} - 1, 2^{m.T0_BITS - 1} - 1 in every lane */
  bn.xor   {low_halves}, {even_lanes}, {even_lanes} << 16
% for mask, bits in ((t0_mask, m.T0_BITS), (half, m.T0_BITS - 1))
  bn.rshi  {mask}, {unit}, {zero} >> {256 - bits}
  bn.sub   {mask}, {mask}, {unit}
% endfor
  li       x2, {mem.poly_a}
  li       x3, {secret}
  loopi    16
    bn.lid   {fields.index}, 0(x3++)
    loopi    2
      /* {t} = the fractions of t, with the next eight fields of s2 */
      bn.lid   {t.index}, 0(x2)
      bn.add   {t}, {t}, {bias}
      bn.and   w0, {fields}, {low_halves}
      bn.sub   {t}, {t}, w0 << 8
      bn.sub   {t}, {t}, w0 << 8
      bn.rshi  {fields}, {zero}, {fields} >> 16
      {to_integers(t)}
      /* poly_a takes 2^12 - t0, and poly_b takes t1, which overwrites no field still unread. */
      bn.add   {t}, {t}, {half}
      bn.rshi  w0, {zero}, {t} >> {m.T0_BITS}
      bn.and   w0, w0, {t0_mask}
      bn.sid   x0, {mem.poly_b - mem.poly_a}(x2)
      bn.not   {t}, {t}
      bn.and   {t}, {t}, {t0_mask}
      bn.sid   {t.index}, 0(x2++)
    endloop
    {end_outer_loop()}
  endloop
% for bits, poly in ((m.T0_BITS, mem.poly_a), (m.T1_BITS, mem.poly_b))
  /* {loop.cycle("t0", "t1")} is packed in place. */
  li       x2, {poly}
  li       x3, {poly}
  % call pack(bits, t)
  bn.lid   {t.index}, 0(x2++)
  % endcall
% endfor
  ret
