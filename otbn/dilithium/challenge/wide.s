{# Every lane of t0 holds `offset`, which is a power of two from 2^8 to 2^15. #}
% takes ring, mem, offset
% from "lanes/basics.inc" import zero
% from "lanes/transpose.inc" import masks
% set c = gen.dilithium.challenge
% set narrow_bytes = ring.poly_bytes // 2
% set low, high = mem.poly_a, mem.poly_a + narrow_bytes
{step("setup")}
/**
 * poly_b = c t0, by one narrow product for each byte of t0.
 *
 * Bounds: poly_a is t0, as narrow_product takes it, with the offset 2^{offset.bit_length() - 1}. It may
 * have any lanes, and is destroyed. poly_b is as challenge_widen leaves it.
 *
 * This routine runs in constant time. Both operands are secret.
 *
 * @param[in]  dmem[challenge_values]: from challenge_transform
 * @param[in]  the registers of challenge_setup
 *
 * clobbered registers: x2 to x4, w0, w1, w3 (left all ones), w5 to w31, ACC
 * clobbered flag groups: FG0, FG1
 */
challenge_t0:
  {step("snort")}
  /* w1 masks the low byte of every lane. The high bytes go after the low ones. */
  bn.rshi  w1, w0, {zero} >> 248
  bn.sub   w1, w1, w0
  li       x2, {low}
  loopi    16
    bn.lid   x5, 0(x2)
    bn.and   w6, w1, w5 >> 8
    bn.and   w5, w1, w5
    bn.sid   x6, {high - low}(x2)
    bn.sid   x5, 0(x2++)
  endloop
  /* The high bytes keep the offset's. */
  bn.rshi  w1, {zero}, w2 >> {8 + c.OFFSET.bit_length() - offset.bit_length()}
  jal      x1, narrow_product
  bn.mov   w1, {zero}
  li       x2, {low}
  jal      x1, narrow_product
  li       x3, {high}
  jal      x1, challenge_widen
  ret

{step("sneeze")}
/**
 * poly_b = A + 256 B, for two narrow products with the offset 2^15.
 *
 * The result is 256 32-bit words in natural order, which hold the coefficients
 * plus {c.WIDE_OFFSET}.
 *
 * This routine runs in constant time. Both operands are secret.
 *
 * @param[in]  x2: A; x3: B
 * @param[in]  x5, x6, w31: as narrow_product leaves them
 *
 * clobbered registers: x2 to x4, w0, w1, w5, w6, w8
 * clobbered flag groups: FG0
 */
challenge_widen:
  bn.xor   w1, {masks[32]}, {masks[32]} << 16
  li       x4, {mem.poly_b}
  loopi    16
    bn.lid   x5, 0(x2++)
    bn.lid   x6, 0(x3++)
% for a, b in ((w5, w6), (w5.right(16), w6.right(16)))
    /* Eight coefficients, from the {loop.cycle("even", "odd")} 16-bit lanes. */
    bn.and   w0, w1, {a}
    bn.and   w8, w1, {b}
    bn.add   w0, w0, w8 << 8
    bn.sid   x0, 0(x4++)
% endfor
  endloop
  ret
