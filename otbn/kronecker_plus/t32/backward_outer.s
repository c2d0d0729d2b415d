% from "lanes/basics.inc" import load, store, zero
% from "kronecker_plus/element.inc" import butterfly, narrow as s, quarter_turn
% from "kronecker_plus/unweight.inc" import unweight
% set tops, bias, row = [26, 27, 28, 29], 30, s[5][:2]
{step("backward")}
/**
 * Steps 5 and 6, second parts, for t = 32: the two outer layers of backward
 * butterflies, and the last weights.
 *
 * H_s is the sum over the blocks m of G_i / I^(ms). It is 2^(16(s + 1)) t times
 * row i + 8s of the product, which replaces element i of block s.
 *
 * Bounds: as unweight.inc.
 *
 * This routine runs in constant time. The elements are secret.
 *
 * @param[in]  x2: the four untwiddled blocks, one after another
 * @param[in]  w3: all ones; w4: zero; x5 to x31: their own numbers
 *
 * clobbered registers: x3, w0, w5 to w21, w26 to w30
 * clobbered flag groups: FG0, FG1
 */
backward_outer:
  {load(tops, 512, "x2", block_bytes)}
  bn.lid   x{bias}, {mem.lane_bias}(x0)
  addi     x3, x2, 0
  loopi    8
% for m in range(4)
    {load(s[m][:2], block_bytes * m, "x3")}
    bn.rshi  w{s[m][2]}, {zero}, w{tops[m]} >> 224
    bn.rshi  w{tops[m]}, w{tops[m]}, {zero} >> 224
% endfor
    /* G0 + G2 @0, G0 - G2 @4, G1 + G3 @1, (G1 - G3)/I @2. */
    {butterfly(s[0], s[4], s[0], s[2])}
    {butterfly(s[1], s[2], s[1], s[3])}
    {quarter_turn(s[2])}
    /* H0@0, H2@3, H1@4, H3@1. The tops' offsets cancel in all but H0. */
    {butterfly(s[0], s[3], s[0], s[1])}
    {butterfly(s[4], s[1], s[4], turned(s[2]))}
    bn.subi  w{s[0][2]}, w{s[0][2]}, {4 * p.top_offset}
% for h in (s[0], s[4], s[3], s[1])
    {unweight(p, loop.index0, row, h, bias)}
    {step("unweight")}
    {store(row, block_bytes * loop.index0, "x3")}
% endfor
    addi     x3, x3, 64
  endloop
  ret
