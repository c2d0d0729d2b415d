% takes shape
% from "lanes/basics.inc" import store
% from "kronecker_plus/strided/flags.inc" import push_flag, store_flags
% from "kronecker_plus/strided/normalise.inc" import normalise
% from "kronecker_plus/t32/slots.inc" import block, spare
% set flags = spare.top
{step("multiply")}
/**
 * Step 4, first part: store slots 0 to 7 in normal form, as a flagged block.
 *
 * A flag marks the exception, whose words have no meaning.
 *
 * Bounds: no top is negative.
 *
 * This routine runs in constant time. The elements are secret.
 *
 * @param[in]  x3: where the block goes, {shape.block_bytes} bytes
 * @param[in]  w4: zero; x5 to x31: their own numbers
 *
 * clobbered registers: w29 to w31
 * clobbered flag groups: FG0
 */
store_block:
% for x in block
  {normalise(spare.words, x, cleared=false)}
  {store(spare.words, shape.element_bytes * loop.index0, x3)}
  {push_flag(flags, loop.first)}
% endfor
  {store_flags(flags, shape)}
  ret
