{# `sums` is the address of the four blocks. gen/polymul.py checks the bound for `terms` terms. #}
% takes plan, mem, sums, terms
% from "lanes/basics.inc" import load, store, zero
% from "lanes/integer.inc" import add
% from "kronecker_plus/t32/slots.inc" import block, spare
% from "kronecker_plus/t32/tops.inc" import advance_tops, take_top, top_position
% set shape, stored, tops = plan.shape, spare.words, spare.top
/**
 * Sums of products in the Kronecker+ domain: four blocks in DMEM, laid out as by
 * store_block, with top_offsets added to the tops.
 *
 * Bounds: the tops of {terms} terms fit their lanes.
 *
 * These routines run in constant time. The elements are secret.
 *
 * @param[in]  x3: a block of the sums (not for sums_clear)
 * @param[in]  w4: zero; x5 to x31: their own numbers
 *
 * clobbered registers: x3, w5 to w31
 * clobbered flag groups: FG0
 */

{step("setup")}
/* All four blocks = 0. */
sums_clear:
  li       x3, {sums}
  bn.mov   w5, {zero}
  bn.lid   x6, {mem.top_offsets}(x0)
  loopi    {shape.blocks}
    loopi    {shape.block_size * shape.words}
      bn.sid   x5, 0(x3++)
    endloop
    bn.sid   x6, 0(x3++)
  endloop
  ret

{step("multiply")}
/* The block += slots 0 to 7. A negative top borrows from its lane's offset alone. */
sums_add:
  bn.lid   {tops.index}, {shape.tops_offset}(x3)
% for x in block
  % set offset = shape.element_bytes * loop.index0
  {load(stored, offset, x3)}
  {add(x, x, stored)}
  /* Store {x.words}, and add its top to lane {loop.revindex0} of {tops}. */
  {store(x.words, offset, x3)}
  bn.add   {tops}, {tops}, {x.top} << {top_position[loop.index0]}
% endfor
  bn.sid   {tops.index}, {shape.tops_offset}(x3)
  ret

{step("backward")}
/* Slots 0 to 7 = the block. */
sums_load:
  bn.lid   {tops.index}, {shape.tops_offset}(x3)
% for x in block
  {load(x.words, shape.element_bytes * loop.index0, x3)}
  {take_top(x.top, tops, advance=false)}
  /* {x.top} loses its offset{"" if loop.last else ", and the next top moves up"}. */
  bn.subi  {x.top}, {x.top}, {plan.top_offset}
  % if not loop.last
  {advance_tops(tops)}
  % endif
% endfor
  ret
