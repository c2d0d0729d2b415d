/**
 * A matrix-vector product by Kronecker+ with l = 64 and t = 32, a block a run.
 *
 * One row's sums fill most of DMEM, so the host keeps the transformed vector.
 * The word `mode` chooses:
 *
 *   vector0, 1    blocks 0 and 1, then 2 and 3, of v_j, from vector_block on,
 *                 over the sums. v_j is written to poly_a once, before vector0,
 *                 as signed words within +-2^19.
 *   clear         the sums = 0
 *   term0 to 3    block m of the sums += A_ij v_j. A_ij is in poly_a, in [0, q),
 *                 written once before term0; vector_block holds block m of v_j.
 *   finish        poly_result = the sums of up to {gen.dilithium.products.MATVEC_COLUMNS} terms, in [0, q); then clear
 *
 * Every mode runs in constant time. Only `mode` is public.
 */
% set products = gen.dilithium.products
% set plan, block_bytes = products.matvec_plan(ring, shape), shape.block_bytes
% set mem = memory(tables=dict(plan.tables, **products.vector_tables(ring)),
                   host=dict(mode=4, poly_a=ring.poly_bytes, vector_block=block_bytes),
                   aliases=dict(poly_result="poly_a"), work=shape.blocks * block_bytes)
% from "lanes/basics.inc" import dispatch, indices, zero
% from "kronecker_plus/element.inc" import constants
% from "kronecker_plus/t32/slots.inc" import addressed

.section .text.start
  {indices([addressed, w31])}
  {constants()}
  {dispatch(modes("term0", "term1", "term2", "term3", "vector0", "vector1", "finish",
                  "clear"), mem.mode)}

mode_vector0:
  /* v + q is positive in every lane, so SNORT has nothing to add. */
  bn.lid   x5, {mem.sign_bits}(x0)
  bn.lid   x6, {mem.vector_offset}(x0)
  li       x2, {mem.poly_a}
  loopi    32
    bn.lid   x0, 0(x2)
    bn.xor   w0, w0, w5
    bn.sub   w0, w0, w6
    bn.sid   x0, 0(x2++)
  endloop
  bn.mov   w28, {zero}
  li       x2, {mem.poly_a}
  jal      x1, snort
% for half in (0, 1)
  % if half
mode_vector1:
  li       x2, {mem.poly_a}
  % endif
  % for m in (0, 1)
  jal      x1, forward_block_{2 * half + m}
  li       x3, {mem.vector_block + block_bytes * m}
  jal      x1, store_block
  % endfor
  ecall

% endfor
% for m in range(4)
mode_term{m}:
  li       x2, {mem.poly_a}
  % if m == 0
  bn.lid   x28, {mem.q_lanes}(x0)
  jal      x1, snort
  % endif
  jal      x1, forward_block_{m}
  li       x4, {mem.vector_block}
  jal      x1, multiply
  li       x3, {mem.work + block_bytes * m}
  jal      x1, sums_add
  ecall

% endfor
mode_finish:
% for m in range(4)
  li       x3, {mem.work + block_bytes * m}
  jal      x1, sums_load
  jal      x1, backward_inner
  jal      x1, untwiddle_block_{m}
% endfor
  li       x2, {mem.work}
  jal      x1, backward_outer
  li       x3, {mem.poly_result}
  jal      x1, sneeze
mode_clear:
  jal      x1, sums_clear
  ecall

% include "dilithium/matvec/sums.s" with plan, mem, sums=mem.work, terms=products.MATVEC_COLUMNS
% include "kronecker_plus/t32/steps_1_to_6.s" with plan, mem
% import "dilithium/reduction.inc" as reduction with ring, mem
% include "kronecker_plus/t32/sneeze.s" with shape, reduction
{mem}
