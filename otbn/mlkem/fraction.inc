{#
  gen/mlkem/plan.py derives the noise of each operation, and what the conversion tolerates. These
  macros clobber ACC and FG0, and the butterflies w1 too.
#}
% from "lanes/basics.inc" import zero
% from "lanes/product.inc" import times_limb
% from "lanes/transpose.inc" import masks
/*
 * Fraction lanes: arithmetic modulo q = {gen.mlkem.levels.MLKEM.q}, eight lanes at a time.
 *
 * A fraction lane holds x mod q as about 2^32 x/q, and its noise is how far it
 * lies from that. A plain bn.add then adds modulo q. An integer lane holds x itself.
 *
 * One multiplication takes the two integers of a limb and a 32-bit fraction, and
 * gives two fraction lanes. What it spills into the next lane is below q, and is
 * only noise. The way back is the upper half of the lane, times q, and the upper
 * half of that. A bias of about half a step, 2^31/q, must have been added first.
 *
 * Coefficients in order: the 256 are cut into eight segments of 32. Word i has
 * coefficient i of each, and limb l has segments l and l + 4.
 *
 * Transformed: the NTT's 128 pairs are cut into four quarters of 32. Limb l of
 * word i has pair i of quarter l. A narrow polynomial has 16 words, and there
 * word i is word 2i, with word 2i + 1 in the upper halves of its lanes.
 */

% set low_halves, low_lanes = masks[16], masks[32]
% set seed_mask, bias, multipliers, unit = w27, w26, w25, w24
{# q, 1/q mod 2^64, and the fractions of 1 in 64 and in 32 bits. #}
% set q, q_inverse, long_one, one = multipliers.limbs

{# y = the low `bits` bits of every lane. #}
% macro low_bits(y, bits)
  /* {y} = the low {bits} bits of every lane */
  bn.rshi  {y}, {unit}, {zero} >> {256 - bits}
  bn.sub   {y}, {y}, {unit}
% endmacro

% macro broadcast(y, limb)
  /* {y} = {limb} in every lane */
  {times_limb(y, unit, limb)}
% endmacro

{# x is biased. #}
% macro to_integers(y, x)
  /* {y} = the fractions in {x}, as integers in [0, q) */
  bn.and   {y}, {low_halves}, {x} >> 16
  {times_limb(y, y, q)}
  bn.and   {y}, {low_halves}, {y} >> 16
% endmacro

% macro to_fractions(y, x)
  /* {y} = the integers in {x}, as fractions */
  {times_limb(y, x, one)}
% endmacro

{# x has integers, and each of the four `factors` is a limb that holds a fraction. #}
% macro scale(y, x, factors)
  /* {y} = {x} * ({factors|join(", ")}), a limb each */
  bn.mulqacc.z {x.limbs[0]}, {factors[0]}, 0
  bn.mulqacc   {x.limbs[1]}, {factors[1]}, 64
  bn.mulqacc   {x.limbs[2]}, {factors[2]}, 128
  bn.mulqacc.wo {y}, {x.limbs[3]}, {factors[3]}, 192
% endmacro

{# u and v are biased, and stay so. #}
% macro forward_butterfly(u, v, factors)
  /* Butterfly: ({u}, {v}) = ({u} + c {v}, {u} - c {v}), for the constants c below */
  {to_integers(w1, v)}
  {scale(w1, w1, factors)}
  /* The sum and the difference. */
  bn.sub   {v}, {u}, w1
  bn.add   {u}, {u}, w1
% endmacro

{# Neither u nor v is biased. #}
% macro inverse_butterfly(u, v, factors)
  /* Butterfly: ({u}, {v}) = ({u} + {v}, c ({v} - {u})), for the constants c below */
  bn.sub   w1, {v}, {u}
  bn.add   {u}, {u}, {v}
  bn.add   w1, w1, {bias}
  {to_integers(w1, w1)}
  {scale(v, w1, factors)}
% endmacro

{# A seed is an integer that gives a constant's 64-bit fraction when it is divided by q. #}
% macro long_fractions(y, seeds, field=0)
  /* {y} = the 64-bit fractions whose seeds are field {field} of the limbs of {seeds} */
  bn.and   {y}, {seed_mask}, {seeds} >> {16 * field}
  {times_limb(y, y, q_inverse)}
% endmacro

{# The halves of the limbs of x become limbs. #}
% macro split_limbs(low, high, x)
  /* {low}, {high} = the low and the high lanes of {x}, a limb each */
  bn.and   {low}, {low_lanes}, {x}
  bn.and   {high}, {low_lanes}, {x} >> 32
% endmacro

{# Two words of integers and the one word of a narrow polynomial that holds them. #}
% macro widen(first, second, x)
  /* {first}, {second} = the two words in the narrow word {x} */
  bn.and   {first}, {low_halves}, {x}
  bn.and   {second}, {low_halves}, {x} >> 16
% endmacro

{# Both are biased fractions, and become integers. #}
% macro narrow(y, first, second)
  {to_integers(first, first)}
  {to_integers(second, second)}
  /* {y} = the narrow word of {first} and {second} */
  bn.or    {y}, {first}, {second} << 16
% endmacro
