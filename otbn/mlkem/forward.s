% takes mem
% from "lanes/basics.inc" import load, store
% from "mlkem/fraction.inc" import forward_butterfly, narrow
% from "mlkem/layers.inc" import block, first_twiddle, outer_twiddle, second_twiddle, twiddles
{step("forward")}
/**
 * The last four layers of the NTT of poly, and its result as a narrow polynomial.
 *
 * Bounds: poly holds biased fractions, from the first three layers. The result is
 * in [0, q).
 *
 * This routine runs in constant time. Coefficients are secret.
 *
 * @param[in]  x18: where the result goes, which must not be in poly
 * @param[out] x18: 512 less, for the polynomial before that one
 * @param[out] dmem[poly]: destroyed
 *
 * clobbered registers: x2, x4, x18, w0, w1, w5 to w8, w21 to w23, ACC
 * clobbered flag groups: FG0
 */
finish_forward:
  /* The middle layers. In each half of poly, a block is every fourth word. */
  li       x2, {mem.poly}
  li       x4, {mem.middle_seeds}
  loopi    2
    bn.lid   x0, 0(x4++)
    jal      x1, make_twiddles
    loopi    4
      {load(block, 0, x2, stride=128)}
      jal      x1, forward_block
      {store(block, 0, x2, stride=128)}
      addi     x2, x2, 32
    endloop
    addi     x2, x2, 384
  endloop

  /* The last layers, on four neighbouring words. Their seeds follow the middle layers'. */
  {require(mem.last_seeds == mem.middle_seeds + 64, "the two tables of seeds must be neighbours")}
  li       x2, {mem.poly}
  loopi    8
    bn.lid   x0, 0(x4++)
    jal      x1, make_twiddles
% for word in block
    bn.lid   {word.index}, 0(x2++)
% endfor
    jal      x1, forward_block
% for half in (block.low, block.high)
    {narrow(w0, *half)}
    bn.sid   x0, 0(x18++)
% endfor
  endloop
  addi     x18, x18, -1024
  ret

/**
 * Two layers of the NTT on a block.
 *
 * This routine runs in constant time. Coefficients are secret.
 *
 * @param[in,out] {block}: biased fractions
 * @param[in]     {twiddles}: from make_twiddles
 *
 * clobbered registers: w1, w5 to w8, ACC
 * clobbered flag groups: FG0
 */
forward_block:
  {forward_butterfly(block[0], block[2], outer_twiddle.limbs)}
  {forward_butterfly(block[1], block[3], outer_twiddle.limbs)}
  {forward_butterfly(block[0], block[1], first_twiddle.limbs)}
  {forward_butterfly(block[2], block[3], second_twiddle.limbs)}
  ret
