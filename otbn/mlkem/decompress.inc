% from "lanes/basics.inc" import zero
% from "lanes/product.inc" import times_limb
% from "mlkem/fraction.inc" import low_bits, low_halves, q, unit
% from "mlkem/periods.inc" import unpack_fields
/*
 * ByteDecode and Decompress (FIPS 203, Algorithm 6 and equation 4.8).
 *
 * A value y of d bits stands for (y q + 2^(d - 1))/2^d, rounded down. That is
 * below q, and y q is below 2^23, so no lane reaches the next.
 */

% set _mask, _pair_mask, _half = w16, w17, w3

{# The other two need these registers. Clobbers w3, w16, w17 and FG0. #}
% macro decompress_constants(d)
  {low_bits(_mask, d)}
  {low_bits(_pair_mask, 2 * d)}
  /* {_half} = 2^{d - 1} in every lane */
  bn.rshi  {_half}, {unit}, {zero} >> {257 - d}
% endmacro

{# The d words at x3 become 16 at x2, with two values in each lane. Clobbers as unpack_fields. #}
% macro unpack_pairs(d)
  {unpack_fields(16, 2 * d, {d: _mask, 2 * d: _pair_mask})}
% endmacro

{# x and y become the two integers of such a word, which is in y. Clobbers ACC and FG0. #}
% macro decompress_pair(x, y, d)
  /* {x}, {y} = the two values of {d} bits in each lane of {y} */
  bn.and   {x}, {y}, {_mask}
  bn.rshi  {y}, {zero}, {y} >> {d}
  bn.and   {y}, {y}, {_mask}
  % for word in (x, y)
  /* {word} = (q {word} + 2^{d - 1})/2^{d} */
  {times_limb(word, word, q)}
  bn.add   {word}, {word}, {_half}
  bn.rshi  {word}, {zero}, {word} >> {d}
  bn.and   {word}, {word}, {low_halves}
  % endfor
% endmacro
