% set plan = gen.rings.kernel.KernelPlan(shape, ring.q)
/**
 * poly_result = poly_a * poly_b in {ring}, by Kronecker+ in
 * shape {shape.letter}: l = {shape.l}, and t = {shape.t} products modulo 2^512 + 1.
 *
 * Each operand is {shape.n} signed lanes of {shape.lane_bits} bits, in natural order. The result
 * is as many lanes in [0, q). It replaces poly_b, and poly_a is destroyed.
% if shape.padded
 * The upper half of each operand is taken as zero, and need not be written.
% endif
 *
 * Bounds: the result is exact if no coefficient of the product over the integers
 * is above {plan.reduction.bound} in size. Otherwise it is wrong, and
 * nothing shows that. The caller must check the operands' norms.
 *
 * This program runs in constant time. Both operands are secret.
 */
{# Block 0 of a's spectrum is made last, so it can lie over the end of a. #}
% set overlap = [shape.block_bytes, shape.poly_bytes]|min
% set mem = memory(tables=plan.tables, host=dict(poly_b=shape.poly_bytes, poly_a=shape.poly_bytes),
                   aliases=dict(poly_result="poly_b"), work=shape.blocks * shape.block_bytes - overlap)
% set spectrum = mem.work - overlap
% from "lanes/basics.inc" import indices
% from "kronecker_plus/element.inc" import constants
% from "kronecker_plus/t32/slots.inc" import addressed
% from "ring/halves.inc" import half, sign_bits, transposition_masks with shape

.section .text.start
  {indices(words(addressed, half)|unique|sort(attribute="number"))}
  {constants()}
  {transposition_masks()}
  /* Pack both operands. {sign_bits} = the sign bit of every lane */
  bn.lid   {sign_bits.index}, {mem.sign_bits}(x0)
% for operand in (mem.poly_b, mem.poly_a)
  li       x2, {operand}
  jal      x1, snort
% endfor

  /* All of a is transformed first, into its spectrum. */
% for m in range(shape.blocks)|reverse
  li       x3, {spectrum + shape.block_bytes * m}
  jal      x1, forward_block_{m}
  jal      x1, store_block
% endfor

  /* Each block of b stays in the registers until its product has replaced a's. */
  li       x2, {mem.poly_b}
% for m in range(shape.blocks)
  % if not loop.first
  addi     x3, x3, {shape.block_bytes}
  % endif
  addi     x4, x3, 0
  jal      x1, forward_block_{m}
  jal      x1, multiply
  jal      x1, backward_inner
  jal      x1, untwiddle_block_{m}
% endfor

  /* The blocks become rows, and the rows coefficients. */
  li       x2, {spectrum}
  jal      x1, backward_outer
  li       x3, {mem.poly_result}
  jal      x1, sneeze
  ecall

% include "ring/steps.s" with plan, mem
{mem}
