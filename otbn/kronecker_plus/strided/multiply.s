% takes shape
% from "lanes/basics.inc" import load, zero
% from "lanes/integer.inc" import subtract
% from "lanes/product.inc" import product
% from "kronecker_plus/element.inc" import ones
% from "kronecker_plus/strided/flags.inc" import pop_flag
% from "kronecker_plus/strided/normalise.inc" import normalise
% from "kronecker_plus/t32/slots.inc" import block, spare
% set a, flags = spare.words, spare.top
{# Each half word of `high` is written after the last column that reads that part of `b`. #}
% set b = words(w2, ones)
% set low, high = words(w0, w1), b
% set difference = element(high, w0)
{step("multiply")}
/**
 * Step 4, second part: multiply a block by a stored one, modulo 2^512 + 1.
 *
 * Both factors are in normal form, so a product takes 8 by 8 limbs, where tops
 * would make it 9 by 9. With a b = low + 2^512 high, the result is
 * high - low = -a b, and it replaces b in its slot. If either factor is the
 * exception, -1, the result is the other factor, and a selection puts it there.
 *
 * Bounds: no top of b is negative. A result's top is -1, 0 or the top of b.
 *
 * This routine runs in constant time. The elements and their flags are secret.
 *
 * @param[in]  x3: the other block, as store_block leaves it
 * @param[in]  w4: zero; x29 to x31: their own numbers
 *
 * clobbered registers: w0 to w2, w3 (left all ones), w5 to w31, ACC
 * clobbered flag groups: FG0, FG1
 */
multiply:
  bn.lid   {flags.index}, {shape.tops_offset}(x3)
% for x in block
  /* Slot {loop.index0}, with a in {a}. The product leaves the C flags alone. */
  {load(a, shape.element_bytes * loop.index0, x3)}
  {pop_flag(flags, "FG1")}
  {normalise(b, x, cleared=true)}
  {product(words(low, high), a, b)}
  /* If b is the exception, the product was zero, and {high} = a. */
  % for high_k, a_k in zip(high, a)
  bn.sel   {high_k}, {a_k}, {high_k}, FG0.C
  % endfor
  {subtract(difference, high, low)}
  /* {x} = {difference}, unless a is the exception. */
  % for x_k, difference_k in zip(x, difference)
  bn.sel   {x_k}, {x_k}, {difference_k}, FG1.C
  % endfor
% endfor
  bn.not   {ones}, {zero}
  ret
