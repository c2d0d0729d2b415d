% from "lanes/basics.inc" import store
% from "kronecker_plus/element.inc" import narrow as slot
% from "kronecker_plus/unweight.inc" import untwiddle
{step("unweight")}
/**
 * Step 6, first part, for t = 32: take the weights off a block and store it.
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
% for m in range(4)
untwiddle_block_{m}:
  bn.lid   x0, {mem.top_offsets}(x0)
  % for i in range(8)
    % if loop.first
  bn.mov   w2, w0
    % endif
  {untwiddle(p, m, i, slot[8], slot[i])}
  {store(slot[8][:2], 64 * i, "x3")}
  bn.add   {"w0" if loop.last else "w2"}, w2, w{slot[8][2]} << {224 - 32 * i}
  % endfor
  bn.sid   x0, 512(x3)
  ret

% endfor
