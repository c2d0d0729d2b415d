% takes shape
% from "lanes/basics.inc" import store
% from "kronecker_plus/t32/slots.inc" import block
% from "kronecker_plus/t32/tops.inc" import top_position
% set tops = block[-1].top
{step("forward")}
/**
 * Store slots 0 to 7 as a block of {shape.block_bytes} bytes, with no offset on the tops.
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
% for x in block
  /* Store {x.words}. Its top {"is already in" if loop.last else "goes to"} lane {loop.revindex0} of {tops}. */
  {store(x.words, shape.element_bytes * loop.index0, x3)}
  % if not loop.last
  bn.or    {tops}, {tops}, {x.top} << {top_position[loop.index0]}
  % endif
% endfor
  bn.sid   {tops.index}, {shape.tops_offset}(x3)
  ret
