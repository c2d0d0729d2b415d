/**
 * Arithmetic modulo q, eight lanes at a time.
 *
 * A fraction lane holds x mod q as about 2^32 x/q. A plain bn.add then adds
 * modulo q, and a carry from the lane below is one unit of noise. To be
 * multiplied, x goes back to an integer, spread over the 64-bit limbs of two
 * words (the even and the odd lanes). A constant is a 64-bit fraction, and the
 * upper half of the product is a fraction lane again. gen/dilithium/fraction.py derives
 * the noise of each operation and what the conversions tolerate.
 *
 * These macros clobber w1, w2, ACC and FG0.
 */

% from "lanes/basics.inc" import zero
% from "lanes/transpose.inc" import masks
% set f = gen.dilithium.fraction.FractionLanes(gen.dilithium.ring.DILITHIUM)
% set even_lanes = masks[32]
% set unit, middle_mask, top_mask, integer_mask = "w28", "w27", "w26", "w25"
% set doubled_mask, bias = "w24", "w23"

/* The low `bits` bits of every lane. */
% macro low_bits(mask, bits)
  bn.rshi  {mask}, {unit}, {zero} >> {256 - bits}
  bn.sub   {mask}, {mask}, {unit}
% endmacro

/* Builds w25 to w28, which `to_integers` needs, from the half masks. */
% macro conversion_masks()
  bn.add   {unit}, {even_lanes}, {even_lanes}
  bn.xor   {unit}, {unit}, {even_lanes}
  {low_bits(middle_mask, 32 - f.middle_shift)}
  {low_bits(top_mask, 8)}
  {low_bits(integer_mask, f.q_bits)}
% endmacro

/* Builds w23 and w24 as well, for `to_limbs`. The bias is 3/2 of the wide one. */
% macro butterfly_masks()
  {conversion_masks()}
  bn.and   {doubled_mask}, {integer_mask}, {even_lanes}
  bn.add   {doubled_mask}, {doubled_mask}, {doubled_mask}
  bn.rshi  {bias}, {unit}, {zero} >> {256 - (f.bias - f.wide_bias).bit_length() + 1}
  {add_wide_bias(bias)}
% endmacro

% macro add_wide_bias(word)
  bn.add   {word}, {word}, {unit} << {f.wide_bias.bit_length() - 1}
% endmacro

/* w1 = f q/2^23 = 2^9 x + a remainder below 2^9, for a biased fraction word f. */
% macro times_q(x, wide)
  bn.rshi  w1, w{x}, w{x} >> {f.middle_shift}
  bn.and   w1, w1, {middle_mask}
  bn.and   w2, {top_mask}, w{x} >> {f.q_bits + 1}
  bn.sub   w1, w{x}, w1
  bn.add   w1, w1, w2
  % if wide
  bn.add   w1, w1, w2
  % endif
% endmacro

/* A biased fraction word becomes integers in [0, q). */
% macro to_integers(x)
  {times_q(x, false)}
  bn.rshi  w1, w1, w1 >> {f.spare_bits}
  bn.and   w{x}, w1, {integer_mask}
% endmacro

/* A biased fraction word becomes limbs that hold 2x: byte shifts are the free ones. */
% macro to_limbs(x, even=1, odd=2, wide=false)
  {times_q(x, wide)}
  bn.and   w{odd}, {doubled_mask}, w1 >> {f.spare_bits + 31}
  bn.and   w{even}, {doubled_mask}, w1 >> {f.spare_bits - 1}
% endmacro

/* Integer lanes become limbs. */
% macro split(x, even=1, odd=2)
  bn.and   w{odd}, {even_lanes}, w{x} >> 32
  bn.and   w{even}, {even_lanes}, w{x}
% endmacro

/* Limb k of y = limb k of x times factors[k], on top of ACC unless `fresh`. */
% macro scale_limbs(y, x, factors, fresh=true)
  bn.mulqacc{".z" if fresh else "  "} w{x}.0, {factors[0]}, 0
  bn.mulqacc   w{x}.1, {factors[1]}, 64
  bn.mulqacc   w{x}.2, {factors[2]}, 128
  bn.mulqacc.wo w{y}, w{x}.3, {factors[3]}, 192
% endmacro

/* The upper halves of the limbs become the fraction word y. */
% macro pack(y, even=1, odd=2)
  bn.and   w{even}, {even_lanes}, w{even} >> 32
  bn.and   w{odd}, w{odd}, {even_lanes} << 32
  bn.or    w{y}, w{even}, w{odd}
% endmacro

/* y = the limbs in w1 and w2 times one 64-bit fraction for each of the eight lanes. */
% macro scale(y, factors)
  {scale_limbs(1, 1, factors[0::2])}
  {scale_limbs(2, 2, factors[1::2])}
  {pack(y)}
% endmacro

/* (x, difference) = (x + y, x - y). */
% macro add_subtract(x, y, difference)
  bn.sub   w{difference}, w{x}, w{y}
  bn.add   w{x}, w{x}, w{y}
% endmacro

/* (u, v) = (u + 2wv, u - 2wv). Both are biased, and stay so. */
% macro forward_butterfly(u, v, factors)
  {to_limbs(v)}
  {scale(1, factors)}
  {add_subtract(u, 1, v)}
% endmacro

/* (u, v) = (u + v, 2w(v - u)). Neither is biased. */
% macro inverse_butterfly(u, v, factors)
  bn.sub   w0, w{v}, w{u}
  bn.add   w{u}, w{u}, w{v}
  bn.add   w0, w0, {bias}
  {to_limbs(0)}
  {scale(v, factors)}
% endmacro
