{# `rounding` is from gen/mlkem/compress.py, and its offset is limb `offset_limb` of the table. #}
% takes name, rounding, offset_limb, with_message, mem
% from "lanes/basics.inc" import end_outer_loop, zero
% from "lanes/product.inc" import times_limb
% from "mlkem/binomial.inc" import binomial, binomial_masks, next_sample
% from "mlkem/fraction.inc" import bias, broadcast, low_bits, low_halves, to_fractions, to_integers, unit
% from "mlkem/periods.inc" import pack_fields
% set d, eta = rounding.bits, gen.mlkem.levels.ERROR_ETA
% set message, errors, offsets, offset = w8, w9, w12, w13
% set first_mask, second_mask, pair_mask = w16, w17, w18
{step("sneeze")}
/**
 * Finish {name} (FIPS 203, Algorithm 14): the inverse NTT, the error, {"the message, " if with_message}Compress
 * and ByteEncode with d = {d}.
 *
 * Compress is the top {d} bits of a fraction plus an offset. That is exact only for a
 * fraction without noise, so each is first turned into an integer and back.
 *
 * Bounds: poly holds the product of a row, and ends with the result in its first {d}
 * words. side holds the PRF's output in four words{", and the message in the fifth" if with_message}. All of
 * these have a stream in each lane.
 *
 * This routine runs in constant time. Its inputs and its result are secret.
 *
 * clobbered registers: x2 to x4, w0, w1, w5 to w18, w21 to w23, ACC
 * clobbered flag groups: FG0
 */
compress_{name}:
  jal      x1, start_inverse
  {binomial_masks(eta, 8)}
  bn.lid   x0, {mem.offsets}(x0)
% if with_message
  bn.mov   {offsets}, w0
  bn.lid   {message.index}, {mem.side + 128}(x0)
  {broadcast(offset, offsets.limbs[offset_limb])}
% else
  {broadcast(offset, w0.limbs[offset_limb])}
% endif
  {low_bits(first_mask, d)}
  {low_bits(pair_mask, 2 * d)}
  bn.xor   {second_mask}, {pair_mask}, {first_mask}
  li       x3, {mem.side}
  loopi    4
    bn.lid   x0, 0(x3++)
    {binomial(errors, eta)}
    loopi    4
      jal      x1, inverse_pair
% for x in (w5, w6)
      bn.add   {x}, {x}, {bias}
      {to_integers(x, x)}
      {next_sample(w0, errors, 2 * eta)}
      bn.add   w0, w0, {x}
      {to_fractions(x, w0)}
      /* {x} takes the offset, which also makes up for the eta in each sample. */
      bn.add   {x}, {x}, {offset}
  % if rounding.adds_half
      /* The fraction of 1 is too small by 0.4, so {x} takes half of each integer. */
      bn.rshi  w0, {zero}, w0 >> 1
      bn.and   w0, w0, {low_halves}
      bn.add   {x}, {x}, w0
  % endif
  % if with_message
      /* {x} takes the fraction of (q + 1)/2 where the message's next bit is set. */
      bn.and   w0, {message}, {unit}
      bn.rshi  {message}, {zero}, {message} >> 1
      {times_limb(w0, w0, offsets.limbs[3])}
      bn.add   {x}, {x}, w0
  % endif
% endfor
      /* The top {d} bits of w5 and of w6 make a field, in place of the word that was read. */
      bn.rshi  w5, {zero}, w5 >> {32 - d}
      bn.and   w5, w5, {first_mask}
      bn.rshi  w6, {zero}, w6 >> {32 - 2 * d}
      bn.and   w6, w6, {second_mask}
      bn.or    w0, w5, w6
      bn.sid   x0, -32(x2)
    endloop
    {end_outer_loop()}
  endloop

  /* The 16 fields of each lane close up. */
  li       x2, {mem.poly}
  li       x3, {mem.poly}
  {pack_fields(16, 2 * d, {d: first_mask, 2 * d: pair_mask})}
  ret
