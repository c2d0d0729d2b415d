% from "lanes/basics.inc" import load, store
% from "lanes/transpose.inc" import half_masks, swap, transpose
{step("snort")}
/**
 * Step 1: reorder and SNORT.
 *
 * Write a(X) as the sum of X^r A_r(X^t), and evaluate each A_r at 2^64. A
 * coefficient fills under half of its 64-bit lane, so rows are kept in pairs:
 *
 *   P_r = A_r + 2^32 A_(r + t/2),   0 <= r < t/2.
 *
 * The 32-bit lanes of P_r are the coefficients r, r + t/2, r + t, ..., which
 * makes this step a transposition, in place. Word k of P_r ends up at byte
% if p.shape.t == 8
 * 32 r + 128 k.
% else
 * 64 (r mod 8) + 32 (r div 8) + 512 k.
% endif
 *
 * Bounds: the odd lanes get a multiple of q added, which must leave them in
 * [1, 2q), so that the forward step can negate the even lanes without a borrow.
 *
 * This routine runs in constant time. Coefficients are secret.
 *
 * @param[in]  x2: the polynomial, 256 32-bit words in natural order
 * @param[in]  w28: what to add to the odd lanes, in every lane
 * @param[in]  w4: zero; x5 to x31: their own numbers
 *
 * clobbered registers: x3, w0, w5 to w12, w29 to w31
 * clobbered flag groups: FG0
 */
snort:
  {half_masks()}
  addi     x3, x2, 0
% if p.shape.t == 8
  loopi    8
    /* 32 coefficients. Those of the odd lanes fill each word's upper half. */
    {load([5, 6, 7, 8], 0, "x3")}
    {swap(5, 7, 128)}
    {swap(6, 8, 128)}
    bn.add   w7, w7, w28
    bn.add   w8, w8, w28
    /* Lane 4h + r of (w5, w7, w6, w8)[j] is lane 4h + j of P_r. */
    {swap(5, 7, 32)}
    {swap(6, 8, 32)}
    {swap(5, 6, 64)}
    {swap(7, 8, 64)}
    {store([5, 7, 6, 8], 0, "x3")}
    addi     x3, x3, 128
  endloop
% else
  % set rows = range(5, 13)|list
  loopi    2
    loopi    2
      /* Row j holds lane j of eight P_r. */
      {load(rows, 0, "x3", 64)}
  % for n in rows[1::2]
      bn.add   w{n}, w{n}, w28
  % endfor
      {transpose(rows)}
      {store(rows, 0, "x3", 64)}
      addi     x3, x3, 32
    endloop
    addi     x3, x3, 448
  endloop
% endif
  ret
