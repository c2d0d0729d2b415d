% takes shape
% from "lanes/basics.inc" import load, store
% from "lanes/transpose.inc" import half_masks, swap
% from "kronecker_plus/snort.inc" import odd_lane_offset, offset_odd_lanes
% set a, b, c, d = span(w5, w8)
{step("snort")}
/**
 * Step 1 for t = 8: turn a polynomial into its four packed rows, in place.
 *
 * Word k of P_r ends up at byte {shape.packed_row_offset(1)} r + {shape.packed_word_stride} k.
 *
 * Bounds: with {odd_lane_offset} added, the odd lanes must lie in [1, 2q).
 *
 * This routine runs in constant time. Coefficients are secret.
 *
 * @param[in]  x2: the polynomial, {shape.n} 32-bit words in natural order
 * @param[in]  {odd_lane_offset}: what to add to the odd lanes, in every lane
 * @param[in]  w4: zero; x5 to x31: their own numbers
 *
 * clobbered registers: x3, w0, w5 to w12, w29 to w31
 * clobbered flag groups: FG0
 */
snort:
  {half_masks()}
  addi     x3, x2, 0
  loopi    {shape.words}
    /* 32 coefficients. Those of the odd lanes fill each word's upper half. */
    {load([a, b, c, d], 0, x3)}
    {swap(a, c, 128)}
    {swap(b, d, 128)}
    {offset_odd_lanes(words(c, d))}
    /* Lane 4h + r of {words(a, c, b, d)}[j] is lane 4h + j of P_r. */
    {swap(a, c, 32)}
    {swap(b, d, 32)}
    {swap(a, b, 64)}
    {swap(c, d, 64)}
    {store([a, c, b, d], 0, x3)}
    addi     x3, x3, {shape.packed_word_stride}
  endloop
  ret
