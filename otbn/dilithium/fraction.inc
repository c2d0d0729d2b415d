{#
  gen/dilithium/fraction.py derives the noise of each operation, and what the conversions tolerate.
  These macros clobber w1, w2, ACC and FG0.
#}
% takes ring
% from "lanes/basics.inc" import zero
% from "lanes/transpose.inc" import masks
% set f = gen.dilithium.fraction.FractionLanes(ring)
/*
 * Fraction lanes: arithmetic modulo q = {ring.q}, eight lanes at a time.
 *
 * A fraction lane holds x mod q as about 2^32 x/q, and its noise is how far it
 * lies from that. A plain bn.add then adds modulo q, and a carry from the lane
 * below is one unit of noise.
 *
 * Since q = 2^{f.q_bits} - 2^{f.q_bits - f.middle_shift} + 1, shifts turn a lane f back into an integer:
 * f - f/2^{f.middle_shift} + f/2^{f.q_bits} is 2^{f.spare_bits} x plus the noise. A bias of {f.bias}, added to f
 * beforehand, keeps that remainder in [0, 2^{f.spare_bits}). The usual conversion takes f/2^{f.q_bits + 1}
 * for the last term, since shifts by whole bytes are free. The wide conversion
 * adds it twice, tolerates more noise, and takes a bias of {f.wide_bias}.
 *
 * To be multiplied, the integers are spread over the 64-bit limbs of two words.
 * Comments write spread(w1, w2) for the even lanes in w1 and the odd ones in w2.
 * A constant c is a limb that holds about 2^64 c/q, and the upper half of the
 * product's limb is a fraction lane again. Where a comment lists several
 * constants, the eight lanes share them out evenly, in order.
 */

% set even_lanes = masks[32]
% set unit, middle_mask, top_mask, integer_mask = w28, w27, w26, w25
% set doubled_mask, bias = w24, w23
% set scaled, top_term = w1, w2
{# Where lanes go to be multiplied, unless a macro is told another place. #}
% set limbs = spread(w1, w2)

% macro _low_bits(mask, bits)
  /* {mask} = the low {bits} bits of every lane */
  bn.rshi  {mask}, {unit}, {zero} >> {256 - bits}
  bn.sub   {mask}, {mask}, {unit}
% endmacro

{# Builds w25 to w28, which `to_integers` needs, from the half masks. #}
% macro conversion_masks()
  /* {unit} = 1 in every lane */
  bn.add   {unit}, {even_lanes}, {even_lanes}
  bn.xor   {unit}, {unit}, {even_lanes}
  {_low_bits(middle_mask, 32 - f.middle_shift)}
  {_low_bits(top_mask, 8)}
  {_low_bits(integer_mask, f.q_bits)}
% endmacro

{# Builds w23 and w24 as well, for `to_limbs`. #}
% macro butterfly_masks()
  {conversion_masks()}
  /* {doubled_mask} = bits 1 to {f.q_bits} of every limb */
  bn.and   {doubled_mask}, {integer_mask}, {even_lanes}
  bn.add   {doubled_mask}, {doubled_mask}, {doubled_mask}
  {make_bias()}
% endmacro

% macro make_bias()
  /* {bias} = the bias in every lane, as {f.bias - f.wide_bias} + {f.wide_bias} */
  bn.rshi  {bias}, {unit}, {zero} >> {256 - (f.bias - f.wide_bias).bit_length() + 1}
  {_plus_wide_bias(bias)}
% endmacro

% macro _plus_wide_bias(x)
  bn.add   {x}, {x}, {unit} << {f.wide_bias.bit_length() - 1}
% endmacro

% macro add_wide_bias(x)
  /* Every lane of {x} takes the wide bias. */
  {_plus_wide_bias(x)}
% endmacro

{# `scaled` = x q/2^23, for a biased fraction word x. #}
% macro _times_q(x, wide)
  bn.rshi  {scaled}, {x}, {x} >> {f.middle_shift}
  bn.and   {scaled}, {scaled}, {middle_mask}
  bn.and   {top_term}, {top_mask}, {x} >> {f.q_bits + 1}
  bn.sub   {scaled}, {x}, {scaled}
  bn.add   {scaled}, {scaled}, {top_term}
  % if wide
  bn.add   {scaled}, {scaled}, {top_term}
  % endif
% endmacro

{# x is a biased fraction word. #}
% macro to_integers(x)
  /* The fractions in {x} become integers in [0, q). */
  {_times_q(x, wide=false)}
  bn.rshi  {scaled}, {scaled}, {scaled} >> {f.spare_bits}
  bn.and   {x}, {scaled}, {integer_mask}
% endmacro

{# x is a biased fraction word, and `mask` has bits 1 to 23 of every lane. #}
% macro to_doubled_integers(x, mask)
  /* The fractions in {x} become twice their integers. */
  {_times_q(x, wide=false)}
  bn.and   {x}, {mask}, {scaled} >> {f.spare_bits - 1}
% endmacro

{# x is a biased fraction word. The limbs hold 2x, because byte shifts are the free ones. #}
% macro to_limbs(x, into=limbs, wide=false)
  /* {into} = 2 {x}, from fractions to integers{" by the wide conversion" if wide} */
  {_times_q(x, wide)}
  bn.and   {into.odd}, {doubled_mask}, {scaled} >> {f.spare_bits + 31}
  bn.and   {into.even}, {doubled_mask}, {scaled} >> {f.spare_bits - 1}
% endmacro

{# x is a word of integer lanes. #}
% macro split(x, into=limbs)
  /* {into} = {x} */
  bn.and   {into.odd}, {even_lanes}, {x} >> 32
  bn.and   {into.even}, {even_lanes}, {x}
% endmacro

{# Limb k of x times factors[k], in place, on top of ACC unless `fresh`. The caller comments. #}
% macro scale_limbs(x, factors, fresh=true)
  % if fresh
  bn.mulqacc.z {x.limbs[0]}, {factors[0]}, 0
  % else
  bn.mulqacc   {x.limbs[0]}, {factors[0]}, 0
  % endif
  bn.mulqacc   {x.limbs[1]}, {factors[1]}, 64
  bn.mulqacc   {x.limbs[2]}, {factors[2]}, 128
  bn.mulqacc.wo {x}, {x.limbs[3]}, {factors[3]}, 192
% endmacro

% macro _pack(y, x)
  bn.and   {x.even}, {even_lanes}, {x.even} >> 32
  bn.and   {x.odd}, {x.odd}, {even_lanes} << 32
  bn.or    {y}, {x.even}, {x.odd}
% endmacro

{# y becomes a fraction word. x is a spread word, and is destroyed. #}
% macro pack(y, x)
  /* {y} = the upper halves of the limbs of {x} */
  {_pack(y, x)}
% endmacro

{# y = `limbs` times 1, 2, 4 or 8 `factors`, which are limbs that hold 64-bit fractions. #}
% macro scale(y, factors)
  % set by_lane = repeat_each(factors, 8 // factors|length)
  /* {y} = {limbs} * {factors[0] if factors|length == 1 else "(" ~ factors|join(", ") ~ ")"} */
  {scale_limbs(limbs.even, by_lane[0::2])}
  {scale_limbs(limbs.odd, by_lane[1::2])}
  {_pack(y, limbs)}
% endmacro

% macro add_subtract(x, y, difference)
  /* ({x}, {difference}) = ({x} + {y}, {x} - {y}) */
  bn.sub   {difference}, {x}, {y}
  bn.add   {x}, {x}, {y}
% endmacro

{# u and v are biased, and stay so. #}
% macro forward_butterfly(u, v, factors)
  /* Butterfly: ({u}, {v}) = ({u} + 2c {v}, {u} - 2c {v}), for the constants c below */
  {to_limbs(v)}
  {scale(scaled, factors)}
  {add_subtract(u, scaled, v)}
% endmacro

{# Neither u nor v is biased. Clobbers w0 too. #}
% macro inverse_butterfly(u, v, factors)
  /* Butterfly: ({u}, {v}) = ({u} + {v}, 2c ({v} - {u})), for the constants c below */
  bn.sub   w0, {v}, {u}
  bn.add   {u}, {u}, {v}
  bn.add   w0, w0, {bias}
  {to_limbs(w0)}
  {scale(v, factors)}
% endmacro

{# Integers in [0, q) take the factor that Ibex's pointwise products rely on. Clobbers w0. #}
% macro take_transform_factor(x)
  {require(gen.dilithium.mldsa.TRANSFORM_FACTOR == 5, "the factor is one shift and one addition")}
  /* {x} = 5 {x}, in every lane and with no reduction */
  bn.rshi  w0, {x}, {zero} >> 254
  bn.add   {x}, {x}, w0
% endmacro
