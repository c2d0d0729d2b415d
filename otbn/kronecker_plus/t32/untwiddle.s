% takes plan, mem
% from "lanes/basics.inc" import store
% from "kronecker_plus/t32/slots.inc" import block, spare
% from "kronecker_plus/t32/tops.inc" import top_position
% from "kronecker_plus/untwiddle.inc" import untwiddle
% set shape, tops = plan.shape, w2
{step("unweight")}
/**
 * Step 6, first part: take the weights off a block of eight, and store it.
 *
 * untwiddle_block_m takes the output of backward_inner in slots 0 to 7.
 *
 * Bounds: the stored tops lie in [-2, 1], before top_offsets is added.
 *
 * These routines run in constant time. The elements are secret.
 *
 * @param[in]  x3: where the block goes, laid out as by store_block
 * @param[in]  w3: all ones; w4: zero; x5 to x31: their own numbers
 *
 * clobbered registers: w0, w2, w5 to w31
 * clobbered flag groups: FG0
 */
% for m in range(shape.blocks)
untwiddle_block_{m}:
  /* The tops gather in {tops}, on their offsets, and leave through w0. */
  bn.lid   x0, {mem.top_offsets}(x0)
  bn.mov   {tops}, w0
  % for x in block
    % set i = loop.index0
  {untwiddle(plan, m, i, spare, x)}
  /* Store {spare.words}, and add its top to lane {loop.revindex0} of the tops. */
  {store(spare.words, shape.element_bytes * i, x3)}
  bn.add   {w0 if loop.last else tops}, {tops}, {spare.top} << {top_position[i]}
  % endfor
  bn.sid   x0, {shape.tops_offset}(x3)
  ret

% endfor
