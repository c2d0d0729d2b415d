% takes shape
% from "lanes/basics.inc" import load, store
% from "kronecker_plus/element.inc" import butterfly, quarter_turn
% from "kronecker_plus/t8/slots.inc" import slot
% set block_bytes = shape.block_bytes
{step("backward")}
/**
 * Step 5, first part, for t = 8: the one inner backward butterfly of a block.
 *
 * Leaves the sum of its two elements in slot 0, and their difference in slot 2.
 *
 * This routine runs in constant time. The elements are secret.
 *
 * @param[in]  x3: the block
 * @param[in]  x5 to x31: their own numbers
 *
 * clobbered registers: w5 to w31
 * clobbered flag groups: FG0, FG1
 */
backward_inner:
  {load([slot[0], slot[1]], 0, x3)}
  {butterfly(slot[0], slot[2], slot[0], slot[1])}
  ret

/**
 * Step 5, second part: the two outer layers of backward butterflies, in place.
 *
 * Element i of block s becomes H_s, the sum over the blocks m of G_i / I^(ms).
 *
 * Bounds: tops in [-2, 1] give tops of at most 8 in size.
 *
 * This routine runs in constant time. The elements are secret.
 *
 * @param[in]  x2: the four untwiddled blocks, one after another
 * @param[in]  w3: all ones; w4: zero; x5 to x31: their own numbers
 *
 * clobbered registers: x3, w0, w5 to w31
 * clobbered flag groups: FG0, FG1
 */
backward_outer:
  addi     x3, x2, 0
  loopi    {shape.block_size}
    /* G0 + G2 and G0 - G2 wait in blocks 0 and 2. */
    {load(slot[0], 0, x3)}
    {load(slot[1], 2 * block_bytes, x3)}
    {butterfly(slot[0], slot[2], slot[0], slot[1])}
    {store(slot[0], 0, x3)}
    {store(slot[2], 2 * block_bytes, x3)}
    /* G1 + G3 waits in block 1. H1, H3 = (G0 - G2) +- (G1 - G3)/I */
    {load(slot[0], block_bytes, x3)}
    {load(slot[1], 3 * block_bytes, x3)}
    {butterfly(slot[0], slot[2], slot[0], slot[1])}
    {quarter_turn(slot[2])}
    {store(slot[0], block_bytes, x3)}
    {load(slot[0], 2 * block_bytes, x3)}
    {butterfly(slot[0], slot[1], slot[0], slot[2].turned)}
    {store(slot[1], 3 * block_bytes, x3)}
    {load(slot[1], block_bytes, x3)}
    {store(slot[0], block_bytes, x3)}
    /* H0, H2 = (G0 + G2) +- (G1 + G3) */
    {load(slot[0], 0, x3)}
    {butterfly(slot[0], slot[2], slot[0], slot[1])}
    {store(slot[0], 0, x3)}
    {store(slot[2], 2 * block_bytes, x3)}
    addi     x3, x3, {shape.element_bytes}
  endloop
  ret
