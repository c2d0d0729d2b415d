% from "lanes/basics.inc" import zero
/*
 * Moving lanes between words.
 *
 * A word holds eight lanes of 32 bits, and lane 0 is the least significant. The
 * masks in w29, w30 and w31 keep the even fields of 128, 64 and 32 bits, and w28
 * those of 16 where lanes are that narrow. Two words exchange fields in four
 * instructions: w0 takes the masked xor of the fields that change places, and is
 * then xored into both.
 */

{# By the bits of a field. #}
% set masks = {128: w29, 64: w30, 32: w31, 16: w28}

{# Builds the three masks. Clobbers FG0. #}
% macro half_masks()
  /* {masks[128]}, {masks[64]}, {masks[32]} = masks of the even fields of 128, 64 and 32 bits */
  bn.not   {masks[128]}, {zero}
  bn.rshi  {masks[128]}, {zero}, {masks[128]} >> 128
  bn.xor   {masks[64]}, {masks[128]}, {masks[128]} << 64
  bn.xor   {masks[32]}, {masks[64]}, {masks[64]} << 32
% endmacro

{# The fourth mask, after `half_masks`. Clobbers FG0. #}
% macro narrow_mask()
  /* {masks[16]} = a mask of the even fields of 16 bits */
  bn.xor   {masks[16]}, {masks[32]}, {masks[32]} << 16
% endmacro

{# Clobbers w0 and FG0. #}
% macro swap(a, b, bits)
  /* Exchange the odd {bits}-bit fields of {a} with the even ones of {b}. */
  bn.xor   w0, {b}, {a} >> {bits}
  bn.and   w0, w0, {masks[bits]}
  bn.xor   {b}, {b}, w0
  bn.xor   {a}, {a}, w0 << {bits}
% endmacro

{# Transposes eight rows of eight 32-bit lanes. Clobbers w0 and FG0. #}
% macro transpose(rows)
  /* Transpose {rows}. */
  % for distance in (4, 2, 1)
  /* Squares of {distance} x {distance} lanes cross the diagonal. */
    % for i in range(8) if i // distance % 2 == 0
  {swap(rows[i], rows[i + distance], 32 * distance)}
    % endfor
  % endfor
% endmacro
