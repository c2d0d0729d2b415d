/*
 * Step 1: reorder and SNORT, which packs coefficients into integers.
 *
 * Write a(X) as the sum of X^r A_r(X^t), and evaluate each row A_r at 2^64. A
 * coefficient fills under half of its 64-bit lane, so rows are packed in pairs:
 *
 *   P_r = A_r + 2^32 A_(r + t/2),   0 <= r < t/2.
 *
 * The 32-bit lanes of P_r are the coefficients r, r + t/2, r + t, ..., which
 * makes this step a transposition, in place.
 *
 * Bounds: the odd lanes get a multiple of q added, which must leave them in
 * [1, 2q), so that the forward step can negate the even lanes without a borrow.
 */

{# The caller of snort puts that multiple of q here, in every lane. #}
% set odd_lane_offset = w28

% macro offset_odd_lanes(registers)
  /* {registers} will be odd lanes, and take {odd_lane_offset}. */
  % for word in registers
  bn.add   {word}, {word}, {odd_lane_offset}
  % endfor
% endmacro
