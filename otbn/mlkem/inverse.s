% takes mem
% from "lanes/basics.inc" import load, store
% from "lanes/transpose.inc" import swap
% from "mlkem/fraction.inc" import inverse_butterfly, split_limbs
% from "mlkem/layers.inc" import block, first_twiddle, outer_twiddle, second_twiddle, twiddles
% set third, first = w21, w22
{step("backward")}
/**
 * The first four layers of the inverse NTT of poly, in place.
 *
 * Bounds: poly holds fractions from multiply_row.
 *
 * This routine runs in constant time. Coefficients are secret.
 *
 * @param[out] x2, {third}, {first}: as inverse_pair first needs them
 *
 * clobbered registers: x2, x4, w0, w1, w5 to w8, w21 to w23, ACC
 * clobbered flag groups: FG0
 */
start_inverse:
  /* The last layers, on four neighbouring words. x4 goes down through both tables of seeds. */
  li       x2, {mem.poly}
  li       x4, {mem.last_seeds + 8 * 32}
  loopi    8
    addi     x4, x4, -32
    bn.lid   x0, 0(x4)
    jal      x1, make_twiddles
    {load(block, 0, x2)}
    jal      x1, inverse_block
% for word in block
    bn.sid   {word.index}, 0(x2++)
% endfor
  endloop

  /* The middle layers. In each half of poly, a block is every fourth word. */
  li       x2, {mem.poly}
  loopi    2
    addi     x4, x4, -32
    bn.lid   x0, 0(x4)
    jal      x1, make_twiddles
    loopi    4
      {load(block, 0, x2, stride=128)}
      jal      x1, inverse_block
      {store(block, 0, x2, stride=128)}
      addi     x2, x2, 32
    endloop
    addi     x2, x2, 384
  endloop

  /* Limb l of {third} is twiddle 4 + l, and that of {first} is twiddle l. */
  bn.lid   x0, {mem.lane_twiddles}(x0)
  {split_limbs(third, first, w0)}
  li       x2, {mem.poly}
  ret

/**
 * Two layers of the inverse NTT on a block.
 *
 * This routine runs in constant time. Coefficients are secret.
 *
 * @param[in,out] {block}: fractions with no bias
 * @param[in]     {twiddles}: from make_twiddles, for the block's mirror image
 *
 * clobbered registers: w1, w5 to w8, ACC
 * clobbered flag groups: FG0
 */
inverse_block:
  {inverse_butterfly(block[0], block[1], second_twiddle.limbs[::-1])}
  {inverse_butterfly(block[2], block[3], first_twiddle.limbs[::-1])}
  {inverse_butterfly(block[0], block[2], outer_twiddle.limbs[::-1])}
  {inverse_butterfly(block[1], block[3], outer_twiddle.limbs[::-1])}
  ret

/**
 * The last three layers of the inverse NTT, for two words of its result.
 *
 * Bounds: the results are fractions with no bias, and a noise of less than 2^18.
 *
 * This routine runs in constant time. Coefficients are secret.
 *
 * @param[in]  x2: word i of poly, for i < 16
 * @param[in]  {third}, {first}: from start_inverse
 * @param[out] w5, w6: words 2i and 2i + 1 of the result, in order
 * @param[out] x2: word i + 1
 *
 * clobbered registers: x2, w0, w1, w5, w6, ACC
 * clobbered flag groups: FG0
 */
inverse_pair:
  bn.lid   x6, 512(x2)
  bn.lid   x5, 0(x2++)
  {inverse_butterfly(w5, w6, third.limbs[::-1])}
  {swap(w5, w6, 64)}
  {inverse_butterfly(w5, w6, repeat_each([first.limbs[3], first.limbs[2]], 2))}
  {swap(w5, w6, 128)}
  {inverse_butterfly(w5, w6, [first.limbs[1]] * 4)}
  {swap(w5, w6, 32)}
  ret
