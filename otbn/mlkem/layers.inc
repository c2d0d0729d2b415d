% from "lanes/transpose.inc" import swap
% from "mlkem/fraction.inc" import bias, forward_butterfly, low_lanes, split_limbs
/*
 * The NTT's seven layers (FIPS 203, Algorithms 9 and 10), in three passes.
 *
 * The first three layers pair segments, so they work within two words, and turn
 * words 2i and 2i + 1 in order into the transform's words i and i + 16. The middle
 * two and the last two pair whole words, four at a time, and there each limb has
 * twiddles of its own. A word of seeds has the three that a limb needs.
 *
 * The inverse takes the same twiddles in reverse order. It leaves its result 128
 * times too large, and the forward transform of one factor makes up for that.
 */

% set block = span(w5, w8)
{# A block's twiddles: for its first two words, for its last two, and between those halves. #}
% set twiddles = span(w21, w23)
% set first_twiddle, second_twiddle, outer_twiddle = twiddles

{# These keep the first three layers' constants while `twiddles` change. #}
% set near, far, third = w18, w19, w20

{# The table is `key_factors` or `scaled_factors`, at `pointer`. Clobbers w0 and FG0. #}
% macro first_constants(pointer, mem)
  /* The constants of the first three layers. */
  bn.lid   x0, 0({pointer})
  {split_limbs(near, far, w0)}
  /* Limb l of {third} is twiddle 4 + l. */
  bn.lid   x0, {mem.lane_twiddles}(x0)
  bn.and   {third}, {low_lanes}, w0
% endmacro

{# Each half of y = f times a half of a, plus g times that of b. Clobbers ACC and FG0. #}
% macro _combine(y, a, b, factors)
  % set f, g, other_f, other_g = factors.limbs
  /* {y} = {f} ({a|join(", ")}) + {g} ({b|join(", ")}), and above it the same with {other_f} and {other_g} */
  bn.mulqacc.z {a[0]}, {f}, 0
  bn.mulqacc   {b[0]}, {g}, 0
  bn.mulqacc   {a[1]}, {f}, 64
  bn.mulqacc   {b[1]}, {g}, 64
  bn.mulqacc   {a[0]}, {other_f}, 128
  bn.mulqacc   {b[0]}, {other_g}, 128
  bn.mulqacc   {a[1]}, {other_f}, 192
  bn.mulqacc.wo {y}, {b[1]}, {other_g}, 192
% endmacro

{#
  a and b hold integers: limb l of a has two neighbours of segment l, and b those of segment l + 4.
  They become biased fractions, words i and i + 16. Clobbers w0 to w2, ACC and FG0.
#}
% macro first_layers(a, b)
  /* Two layers at once. Integers need no conversion, so each result is a sum of four products. */
  {_combine(w1, a.limbs[:2], b.limbs[:2], near)}
  {_combine(w2, a.limbs[2:], b.limbs[2:], far)}
  /* ({a}, {b}) = (w1 + w2, w1 - w2), with the bias */
  bn.add   w1, w1, {bias}
  bn.add   {a}, w1, w2
  bn.sub   {b}, w1, w2
  {swap(a, b, 64)}
  {forward_butterfly(a, b, third.limbs)}
% endmacro
