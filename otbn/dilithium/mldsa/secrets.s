% takes mem
% from "lanes/basics.inc" import zero
% set m = gen.dilithium.mldsa
% set offset, product_offset = w1, w2
{step("setup")}
/**
 * poly_a = -c s + 2^7 and -c s' + 2^7, in the low and high byte of narrow lanes.
 *
 * A packed field is 2 - s, so with the offset 2 it stands for -s. The two
 * secrets make one small polynomial, s + 256 s'.
 *
 * Bounds: poly_a holds s and s', packed, with every field in [0, 4]. A larger
 * field of either could carry from its byte into the other's product.
 *
 * This routine runs in constant time. Both operands are secret.
 *
 * @param[in]  dmem[challenge_values]: from sample_in_ball
 * @param[out] dmem[poly_b]: destroyed
 *
 * clobbered registers: x2 to x31, w0 to w31, ACC
 * clobbered flag groups: FG0, FG1
 */
secret_eta2:
  jal      x1, challenge_setup
  li       x3, {mem.poly_a}
  li       x2, {mem.poly_b}
  jal      x1, unpack_{m.SECRET_BITS[2]}
  jal      x1, unpack_{m.SECRET_BITS[2]}
  /* poly_a = the first rows, with the second in the high byte of each lane */
  li       x2, {mem.poly_a}
  loopi    16
    bn.lid   x5, {mem.poly_b - mem.poly_a}(x2)
    bn.lid   x6, {mem.poly_b - mem.poly_a + 512}(x2)
    bn.or    w0, w5, w6 << 8
    bn.sid   x0, 0(x2++)
  endloop
  /* {product_offset} = 2^7 in every byte, and {offset} = 2 in every byte */
  bn.or    {product_offset}, {product_offset}, {product_offset} >> 8
  bn.rshi  {offset}, {zero}, {product_offset} >> 6
  li       x2, {mem.poly_a}
  jal      x0, narrow_product

/**
 * poly_a = -c s + 2^15, narrow.
 *
 * Bounds: poly_a holds s, packed. A field is 4 - s, and may have any value.
 *
 * This routine runs in constant time. Both operands are secret.
 *
 * @param[in]  dmem[challenge_values]: from sample_in_ball
 *
 * clobbered registers: x2 to x31, w0 to w31, ACC
 * clobbered flag groups: FG0, FG1
 */
secret_eta4:
  jal      x1, challenge_setup
  li       x3, {mem.poly_a}
  li       x2, {mem.poly_a}
  jal      x1, unpack_{m.SECRET_BITS[4]}
  /* {offset} = 4 in every lane */
  bn.rshi  {offset}, {zero}, {product_offset} >> 13
  li       x2, {mem.poly_a}
  jal      x0, narrow_product
