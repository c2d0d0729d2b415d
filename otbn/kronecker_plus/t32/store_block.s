% from "lanes/basics.inc" import store
% from "kronecker_plus/element.inc" import narrow as slot
{step("forward")}
/**
 * Store slots 0 to 7 as a block of 544 bytes: two words for each element, then
 * one word with the top of element k in lane 7 - k.
 *
 * Bounds: the tops lie in [0, 2^32).
 *
 * This routine runs in constant time. The elements are secret.
 *
 * @param[in]  x3: where the block goes
 * @param[in]  x5 to x31: their own numbers
 *
 * clobbered registers: w28
 * clobbered flag groups: FG0
 */
store_block:
% set tops = slot[7][2]
% for k in range(8)
  {store(slot[k][:2], 64 * k, "x3")}
  % if k < 7
  bn.or    w{tops}, w{tops}, w{slot[k][2]} << {224 - 32 * k}
  % endif
% endfor
  bn.sid   x{tops}, 512(x3)
  ret
