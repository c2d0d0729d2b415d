% takes shape
% from "lanes/basics.inc" import load, store
% from "lanes/transpose.inc" import half_masks, transpose
% from "kronecker_plus/snort.inc" import odd_lane_offset, offset_odd_lanes
% set rows = span(w5, w12)
% set row_stride, group_stride = shape.packed_row_offset(1), shape.packed_row_offset(8)
{step("snort")}
/**
 * Step 1 for t = 32: turn a polynomial into its 16 packed rows, in place.
 *
 * Word k of P_r ends up at byte {row_stride} (r mod 8) + {group_stride} (r div 8) + {shape.packed_word_stride} k.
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
    loopi    2
      /* Word j of {rows} holds lane j of eight P_r. */
      {load(rows, 0, x3, row_stride)}
      {offset_odd_lanes(words(rows[1], rows[3], rows[5], rows[7]))}
      {transpose(rows)}
      {store(rows, 0, x3, row_stride)}
      addi     x3, x3, {group_stride}
    endloop
    addi     x3, x3, {shape.packed_word_stride - 2 * group_stride}
  endloop
  ret
