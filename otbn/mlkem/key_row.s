% takes mem
% from "mlkem/fraction.inc" import bias, narrow, to_fractions, widen
{step("multiply")}
/**
 * Add blocks of a row's product to the transformed error in spare, which becomes t.
 *
 * Bounds: poly starts with the blocks, from multiply_row. The error and t are narrow,
 * and in [0, q).
 *
 * This routine runs in constant time. The product and the error are secret.
 *
 * @param[in]  x15: the number of the first block
 * @param[in]  x16: the number of blocks
 *
 * clobbered registers: x2 to x4, w0, w5, w6, ACC
 * clobbered flag groups: FG0
 */
add_to_error:
  /* A block is two words of spare. */
  li       x2, {mem.poly}
  slli     x3, x15, 6
  slli     x4, x16, 1
  loop     x4
    bn.lid   x0, {mem.spare}(x3)
    {widen(w5, w6, w0)}
% for word in (w5, w6)
    {to_fractions(word, word)}
    /* {word} takes the bias, and the next word of the product. */
    bn.lid   x0, 0(x2++)
    bn.add   {word}, {word}, {bias}
    bn.add   {word}, {word}, w0
% endfor
    {narrow(w0, w5, w6)}
    bn.sid   x0, {mem.spare}(x3++)
  endloop
  ret
