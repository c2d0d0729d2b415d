% from "lanes/basics.inc" import zero
% from "lanes/product.inc" import product
% from "kronecker_plus/element.inc" import narrow as slot, ones, subtract
% set a, b = slot[8], slot[0]
% set low, high = [0, 1], [3, a[0], a[1]]
{step("multiply")}
/**
 * Step 4: multiply a block by a stored one, modulo 2^512 + 1.
 *
 * With a b = low + 2^512 high, the result is high - low = -a b. Slot 0 is the
 * multiplier's operand, so the elements pass through it, and the product of
 * slot k lands in slot k + 1 (that of slot 7 in slot 0).
 *
 * Bounds: both operands are non-negative, with tops below 2^32. A result's top
 * is at least -1, and at most the product of the operands' sizes.
 *
 * This routine runs in constant time. The elements are secret.
 *
% if stored_tops
 * @param[in]  x4: the other block, as store_block leaves it
% else
 * @param[in]  x4: the other block: eight elements of two words, with no tops
% endif
 * @param[in]  w4: zero; x29, x30: their own numbers
 *
 * clobbered registers: x4, w0 to w2, w3 (left all ones), w5 to w31, ACC
 * clobbered flag groups: FG0
 */
multiply:
% if stored_tops
  bn.lid   x0, 512(x4)
  bn.mov   w2, w0
% endif
% for k in range(1, 8)
  jal      x1, multiply_element
  % for to, from in zip(b, slot[k])
  bn.mov   w{to}, w{from}
  % endfor
  {subtract(slot[k], high, low)}
% endfor
  jal      x1, multiply_element
  {subtract(slot[0], high, low)}
  bn.not   {ones}, {zero}
  ret

/* The next stored element times slot 0, as an integer of five words. */
multiply_element:
  bn.lid   x{a[0]}, 0(x4++)
  bn.lid   x{a[1]}, 0(x4++)
% if stored_tops
  bn.rshi  w{a[2]}, {zero}, w2 >> 224
  bn.rshi  w2, w2, {zero} >> 224
% endif
  {product(low + high, limbs(a)[:9 if stored_tops else 8], limbs(b)[:9])}
  ret
