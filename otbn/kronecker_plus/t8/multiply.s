% takes shape
% from "lanes/basics.inc" import load, store, zero
% from "lanes/integer.inc" import add, subtract
% from "lanes/product.inc" import product
% from "kronecker_plus/element.inc" import sign, take_sign
{# Two half-size operands, their product z = low + I high, and the two halves of the result. #}
% set a, b = element(span(w5, w8), w9), element(span(w10, w13), w14)
% set z = element(span(w15, w22), w23)
% set low, high = z.low, z.high_with_top
% set re, im = element(span(w24, w27), w1), element(span(w28, w31), w2)
% set half_bytes = 32 * low|length
{step("multiply")}
/**
 * Step 4 for t = 8: multiply two blocks modulo 2^2048 + 1.
 *
 * I = 2^1024 squares to -1, so a = a0 + I a1 multiplies like a complex number,
 * in three half-size products:
 *
 *   -a b = (I - 1) a0 b0 + (I + 1) a1 b1 - I (a0 + a1)(b0 + b1).
 *
 * Each is low + I high in its turn. The terms gather in re + I im, with re in
 * {re} and im in {im}.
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
  loopi    {shape.block_size}
    /* (I - 1)(low + I high) = -(low + high) + I (low - high) */
    {load(a.words, 0, x3)}
    {load(b.words, 0, x4)}
    bn.mov   {a.top}, {zero}
    bn.mov   {b.top}, {zero}
    jal      x1, multiply_halves
    {subtract(im, low, high.words)}
    {subtract(re, zero, low)}
    {subtract(re, re, high.words)}

    /* (I + 1)(low + I high) = (low - high) + I (low + high) */
    {load(a, half_bytes, x3)}
    {load(b, half_bytes, x4)}
    jal      x1, multiply_halves
    {add(re, re, low)}
    {subtract(re, re, high)}
    {add(im, im, low)}
    {add(im, im, high)}

    /* -I (low + I high) = high - I low */
    {load(z, 0, x3)}
    {add(a, high, low)}
    {load(z, 0, x4)}
    {add(b, high, low)}
    jal      x1, multiply_halves
    {subtract(im, im, low)}
    {add(re, re, high)}

    /* The fifth word of re, with its sign, belongs to im. */
% set upper = element(im.words, low[0])
    {take_sign("FG0")}
    {add(upper, im, sign_extended(re.top, sign))}
    {store([re.words, upper], 0, x4)}
    addi     x3, x3, {shape.element_bytes}
    addi     x4, x4, {shape.element_bytes}
  endloop
  ret

/**
 * {z} = {a} * {b}, by one level of Karatsuba.
 *
 * Each operand is four words and a top. Below, a0 and b0 are their two low words,
 * and a1 and b1 the rest.
 *
 * clobbered registers: w0, w5 to w23, ACC
 * clobbered flag groups: FG0
 */
% set a0, a1, b0, b1 = a.low, a.high_with_top, b.low, b.high_with_top
% set middle, under_middle = words(a0, b0, w0), words(z).starting_at(a0|length)
multiply_halves:
  /* The outer products, a0 b0 and a1 b1, side by side. */
  {product(low, a0, b0)}
  {product(words(high), a1, b1)}
  /* a0 b1 + a1 b0 = (a0 + a1)(b0 + b1) - a0 b0 - a1 b1 */
  {add(a1, a1, a0)}
  {add(b1, b1, b0)}
  {product(middle, a1, b1)}
  {subtract(middle, middle, low)}
  {subtract(middle, middle, high)}
  {add(under_middle, under_middle, middle)}
  ret
