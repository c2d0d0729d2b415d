% takes ring, mem
% from "lanes/basics.inc" import indices, zero
% from "lanes/transpose.inc" import half_masks
% from "dilithium/fraction.inc" import conversion_masks, make_bias with ring
% from "dilithium/compact/registers.inc" import q_inverse, q_lanes, queue, u, v
{step("setup")}
/**
 * Set up the registers that the other routines expect. q leaves the queue.
 *
 * clobbered registers: x5 to x7, w0 to w2, w4, w6 to w13, w23, w25 to w31, ACC
 * clobbered flag groups: FG0
 */
compact_setup:
  {indices([u, v, queue])}
  bn.xor   {zero}, {zero}, {zero}
  {half_masks()}
  {conversion_masks()}
  {make_bias()}
  bn.lid   {queue.index}, {mem.queue}(x0)
  bn.mov   {q_inverse.word}, {queue}
  jal      x1, multiply_by_next
  bn.mov   {q_lanes}, w0
  ret
