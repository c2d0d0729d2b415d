% takes ring, mem
% from "lanes/integer.inc" import add, subtract
% from "lanes/product.inc" import product
% from "lanes/transpose.inc" import masks
% set sum, z = span(w5, w12), span(w21, w28)
{# A piece has a 64-bit digit for each of 16 coefficients, and takes two words of DMEM. #}
% set a = spread(even=words(w13, w15), odd=words(w14, w16))
% set b = spread(even=words(w17, w19), odd=words(w18, w20))
% set piece_bytes = 2 * 32
{step("multiply")}
/**
 * One column k of the product of two integers of sixteen 1024-bit pieces.
 *
 * add_products adds a_i b_(k-i) for i up to k. subtract_products must follow
 * it, and subtracts a_i b_(16+k-i) for the other i, since 2^16384 = -1.
 *
 * These routines run in constant time. The pieces are secret, and k is public.
 *
 * @param[in]  x25: k + 1, at most 15 for subtract_products
 * @param[in,out] w5 to w12: the column, 2048 bits
 * @param[in]  w31: the even lanes' mask
 *
 * clobbered registers: x2 to x4, w0, w5 to w28, ACC
 * clobbered flag groups: FG0
 */
add_products:
  li       x2, {mem.poly_a}
  slli     x3, x25, 6
  loop     x25
    jal      x1, piece_product
    {add(sum, sum, z)}
  endloop
  ret

subtract_products:
  li       x3, {ring.poly_bytes}
  li       x4, 16
  sub      x4, x4, x25
  loop     x4
    jal      x1, piece_product
    {subtract(sum, sum, z)}
  endloop
  ret

/* w21 to w28 = 256 times the next piece of a times the piece of b before x3. */
piece_product:
  {step("snort")}
  /* The factor 256 is a free shift, and lets the reciprocal of q fit one limb. */
  /* Each piece becomes spread(even digits, odd digits), with a limb for a digit. */
  addi     x3, x3, -{piece_bytes}
% for half in (0, 1)
  bn.lid   x0, 0(x2++)
  bn.and   {a.even[half]}, {masks[32]}, w0
  bn.and   {a.odd[half]}, {masks[32]}, w0 >> 32
  bn.lid   x0, {mem.poly_b + 32 * half}(x3)
  bn.and   {b.even[half]}, {masks[32]}, w0 << 8
  bn.and   {b.odd[half]}, {masks[32]}, w0 >> 24
% endfor
  {step("multiply")}
  {product(z, a, b)}
  ret
