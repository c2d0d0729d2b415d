{# gen/strided.py checks the bound. #}
% takes plan
% from "lanes/basics.inc" import store, zero
% from "kronecker_plus/strided/flags.inc" import push_flag, store_flags
% from "kronecker_plus/strided/places.inc" import place
% from "kronecker_plus/t32/slots.inc" import spare
% set shape, z, flags = plan.shape, spare.words, spare.top

{# z = x / 2^exponent, with the borrow in FG0.C. One turn exchanges z0 and z1. Clobbers w0. #}
% macro divide(x, exponent)
  % set turns, bits = exponent // 256, exponent % 256
  {require(turns < 3, "untwiddle divides by less than I^3")}
  /* {z} - 2^512 FG0.C = {x} / 2^{exponent} mod M */
  % set f = x.words[0].left(256 - bits) if bits % 8 == 0 and turns < 2 else w0
  % if f == w0
  bn.rshi  w0, {x.words[0]}, {zero} >> {bits}
  % endif
  % set z0, z1 = z|reverse if turns is odd else z
  bn.rshi  {z0}, {x.words[1]}, {x.words[0]} >> {bits}
  bn.rshi  {z1}, {x.top}, {x.words[1]} >> {bits}
  % if turns == 0
  bn.sub   {z1}, {z1}, {f}
  % elif turns == 1
  bn.sub   {z1}, {z1}, {f}
  bn.subb  {z0}, {zero}, {z0}
  % else
  bn.sub   {z0}, {zero}, {z0}
  bn.subb  {z1}, {f}, {z1}
  % endif
% endmacro

{step("unweight")}
/**
 * Step 6, first part: take the weights off a block, and store it as a flagged
 * block. A flag stands for a top of -1, and no flag for a top of 0.
 *
 * untwiddle_block_m takes the output of backward_inner. It divides element i by
 * its weight and twiddle, 2^(2i) w^(mi), and by 2^{plan.outer_shift}. A shift right by fewer than
 * 256 bits leaves two words z0 and z1, and pushes out a word f, of weight 1/I.
 * Each further 256 bits divide by I, so the quotient is one of
 *
 *   z0 + I (z1 - f),   (z1 - f) - I z0,   -z0 + I (f - z1).
 *
 * Bounds: no element is negative, and the 2^{plan.outer_shift} makes every shift long enough to
 * move the whole top into z1.
 *
 * These routines run in constant time. The elements are secret.
 *
 * @param[in]  x3: where the block goes, {shape.block_bytes} bytes
 * @param[in]  w4: zero; x29 to x31: their own numbers
 *
 * clobbered registers: w0, w29 to w31
 * clobbered flag groups: FG0
 */
% for m in range(shape.blocks)
untwiddle_block_{m}:
  % for exponent in plan.untwiddles[m]
  {divide(place[loop.index0], exponent)}
  {store(z, shape.element_bytes * loop.index0, x3)}
  {push_flag(flags, loop.first)}
  % endfor
  {store_flags(flags, shape)}
  ret

% endfor
