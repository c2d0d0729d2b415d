% from "lanes/basics.inc" import load, store, zero
% from "kronecker_plus/element.inc" import add, narrow as slot
% set words, tops = slot[8][:2], slot[8][2]
/**
 * Sums of products in the Kronecker+ domain: four blocks in DMEM, laid out as by
 * store_block, with top_offsets added to the tops.
 *
 * Bounds: gen/polymul.py checks that the tops of {gen.dilithium.products.MATVEC_COLUMNS} terms fit their lanes.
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
  li       x3, {mem.work}
  bn.mov   w5, {zero}
  bn.lid   x6, {mem.top_offsets}(x0)
  loopi    4
    loopi    16
      bn.sid   x5, 0(x3++)
    endloop
    bn.sid   x6, 0(x3++)
  endloop
  ret

{step("multiply")}
/* The block += slots 0 to 7. A negative top borrows from its lane's offset alone. */
sums_add:
  bn.lid   x{tops}, 512(x3)
% for element in slot[:8]
  {load(words, 64 * loop.index0, "x3")}
  {add(element, element, words)}
  {store(element[:2], 64 * loop.index0, "x3")}
  bn.add   w{tops}, w{tops}, w{element[2]} << {224 - 32 * loop.index0}
% endfor
  bn.sid   x{tops}, 512(x3)
  ret

{step("backward")}
/* Slots 0 to 7 = the block. */
sums_load:
  bn.lid   x{tops}, 512(x3)
% for element in slot[:8]
  {load(element[:2], 64 * loop.index0, "x3")}
  bn.rshi  w{element[2]}, {zero}, w{tops} >> 224
  bn.subi  w{element[2]}, w{element[2]}, {p.top_offset}
  % if not loop.last
  bn.rshi  w{tops}, w{tops}, {zero} >> 224
  % endif
% endfor
  ret
