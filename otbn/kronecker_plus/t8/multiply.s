% from "lanes/basics.inc" import load, store, zero
% from "lanes/product.inc" import product
% from "kronecker_plus/element.inc" import add, ones, sign, subtract
% set a, b = range(5, 10)|list, range(10, 15)|list
% set z = range(15, 24)|list
% set low, high = z[:4], z[4:]
% set re, im = [24, 25, 26, 27, 1], [28, 29, 30, 31, 2]
{step("multiply")}
/**
 * Step 4 for t = 8: multiply two blocks modulo 2^2048 + 1.
 *
 * I = 2^1024 squares to -1, so a = a0 + I a1 multiplies like a complex number,
 * in three half-size products:
 *
 *   -a b = (I - 1) a0 b0 + (I + 1) a1 b1 - I (a0 + a1)(b0 + b1).
 *
 * Each is low + I high in its turn. The terms gather in re + I im.
 *
 * Bounds: operands are non-negative with tops below 2^32. re and im are signed,
 * and each is a sum of five halves, far from filling its fifth word.
 *
 * This routine runs in constant time. The elements are secret.
 *
 * @param[in]  x3: one block, of two nine-word elements
 * @param[in]  x4: the other block, which receives the negated products
 * @param[in]  w3: all ones; w4: zero; x5 to x31: their own numbers
 *
 * clobbered registers: x3, x4, w0 to w2, w5 to w31, ACC
 * clobbered flag groups: FG0
 */
multiply:
  loopi    2
    /* (I - 1)(low + I high) = -(low + high) + I (low - high) */
    {load(a[:4], 0, "x3")}
    {load(b[:4], 0, "x4")}
    bn.mov   w{a[4]}, {zero}
    bn.mov   w{b[4]}, {zero}
    jal      x1, multiply_halves
    {subtract(im, low, high[:4])}
    {subtract(re, [], low)}
    {subtract(re, re, high[:4])}

    /* (I + 1)(low + I high) = (low - high) + I (low + high) */
    {load(a, 128, "x3")}
    {load(b, 128, "x4")}
    jal      x1, multiply_halves
    {add(re, re, low)}
    {subtract(re, re, high)}
    {add(im, im, low)}
    {add(im, im, high)}

    /* -I (low + I high) = high - I low */
    {load(z, 0, "x3")}
    {add(a, high, low)}
    {load(z, 0, "x4")}
    {add(b, high, low)}
    jal      x1, multiply_halves
    {subtract(im, im, low)}
    {add(re, re, high)}

    /* The fifth word of re, with its sign, belongs to im. */
    bn.sel   {sign}, {ones}, {zero}, FG0.M
    {add(im[:4] + [z[0]], im, [re[4], 0, 0, 0, 0])}
    {store(re[:4] + im[:4] + [z[0]], 0, "x4")}
    addi     x3, x3, {element_bytes}
    addi     x4, x4, {element_bytes}
  endloop
  ret

/**
 * z = a b, for four words and a top each, by one level of Karatsuba.
 *
 * clobbered registers: w0, w5 to w23, ACC
 * clobbered flag groups: FG0
 */
% set middle = a[:2] + b[:2] + [0]
multiply_halves:
  /* The outer products, a0 b0 and a1 b1, side by side. */
  {product(z[:4], limbs(a[:2]), limbs(b[:2]))}
  {product(z[4:], limbs(a[2:])[:9], limbs(b[2:])[:9])}
  /* a0 b1 + a1 b0 = (a0 + a1)(b0 + b1) - a0 b0 - a1 b1 */
  {add(a[2:], a[2:], a[:2])}
  {add(b[2:], b[2:], b[:2])}
  {product(middle, limbs(a[2:])[:9], limbs(b[2:])[:9])}
  {subtract(middle, middle, z[:4])}
  {subtract(middle, middle, z[4:])}
  {add(z[2:], z[2:], middle)}
  ret
