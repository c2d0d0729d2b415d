% takes ring, mem
% from "lanes/basics.inc" import zero
% from "lanes/transpose.inc" import masks
% set c = gen.dilithium.challenge
% set narrow_bytes = ring.poly_bytes // 2
% set low, high = mem.poly_a, mem.poly_a + narrow_bytes
{step("setup")}
/**
 * Products whose coefficients outgrow 16 bits, as A + 256 B for two narrow ones.
 *
 * Each leaves 256 32-bit words in poly_b, in natural order, holding the
 * coefficients plus {c.WIDE_OFFSET}. Each destroys poly_a.
 *
 * These routines run in constant time. Both operands are secret.
 *
 * @param[in]  dmem[challenge_values]: from challenge_transform
 * @param[in]  the registers of challenge_setup
 *
 * clobbered registers: x2 to x4, w0, w1, w3 (left all ones), w5 to w31, ACC
 * clobbered flag groups: FG0, FG1
 */

/* Once for each c, before challenge_t1: the scratchpad takes B = c (2 + 2X + ...). */
challenge_t1_prepare:
  bn.add   w0, w0, w0
  li       x2, {mem.challenge_sums}
  addi     x3, x2, 0
  loopi    16
    bn.sid   x0, 0(x3++)
  endloop
  bn.mov   w1, {zero}
  jal      x1, narrow_product
  ret

/* c t1 = c (t1 - 512) + 256 B, for a narrow t1 in [0, 1024) with no offset. */
challenge_t1:
  bn.rshi  w1, w0, {zero} >> {257 - c.T1_OFFSET.bit_length()}
  li       x2, {low}
  jal      x1, narrow_product
  li       x3, {mem.challenge_sums}
  jal      x1, challenge_widen
  ret

/* c t0, for any narrow t0 with the offset 2^15: one product for each of its bytes. */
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
  bn.rshi  w1, {zero}, w2 >> 8
  jal      x1, narrow_product
  bn.mov   w1, {zero}
  li       x2, {low}
  jal      x1, narrow_product
  li       x3, {high}
  jal      x1, challenge_widen
  ret

{step("sneeze")}
/* poly_b = A + 256 B, from x2 and x3. w31 is as narrow_product leaves it. */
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
