{# `tops_offset` is where the other block has its word of tops, or none if it has no tops. #}
% takes tops_offset
% from "lanes/basics.inc" import move, zero
% from "lanes/integer.inc" import subtract
% from "lanes/product.inc" import product
% from "kronecker_plus/element.inc" import ones
% from "kronecker_plus/t32/slots.inc" import slot, spare
% set stored_tops = tops_offset is not none
% if stored_tops
  % from "kronecker_plus/t32/tops.inc" import take_top
% endif
% set a, b, tops = spare, slot[0], w2
% set low, high = words(w0, w1), words(ones, a.words)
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
  /* {tops} = the other block's tops */
  bn.lid   x0, {tops_offset}(x4)
  bn.mov   {tops}, w0
% endif
% for k in range(1, 8)
  jal      x1, multiply_element
  {move(b, slot[k])}
  {subtract(slot[k], high, low)}
% endfor
  jal      x1, multiply_element
  {subtract(slot[0], high, low)}
  bn.not   {ones}, {zero}
  ret

/* The next stored element times slot 0, as an integer of five words. */
multiply_element:
% for word in a.words
  bn.lid   {word.index}, 0(x4++)
% endfor
% if stored_tops
  {take_top(a.top, tops)}
% endif
  {product(words(low, high), a if stored_tops else a.words, b)}
  ret
