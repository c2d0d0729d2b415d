% takes shape
% from "lanes/transpose.inc" import half_masks, narrow_mask
/*
 * Packed rows.
 *
 * Write a(X) as the sum of X^r A_r(X^t), and evaluate each row A_r at 2^l. A
 * coefficient takes half of its lane, so rows are packed in pairs:
 *
 *   P_r = A_r + 2^(l/2) A_(r + t/2),   0 <= r < t/2.
 *
 * The lanes of P_r, of l/2 bits, are the coefficients r, r + t/2, r + t and so on.
 * So word k of every P_r comes from half k of the polynomial, by a transposition.
 * A half is t/2 words, and is transposed in the registers from w5 up.
 */

{# Word r of `half` is that of P_r. `natural` is the same registers, in the polynomial's order. #}
% set half = span(w5, w20).below(shape.packed_rows)
% set natural = half.picked(shape.places)
% set sign_bits = w27

% macro transposition_masks()
  {half_masks()}
  % if shape.lane_bits == 16
  {narrow_mask()}
  % endif
% endmacro
