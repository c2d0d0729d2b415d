/* Moving lanes between words. The masks keep the low half of every 256, 128 and 64 bits. */

% from "lanes/basics.inc" import zero
% set masks = {128: "w29", 64: "w30", 32: "w31"}

/* Builds the three masks. Clobbers FG0. */
% macro half_masks()
  bn.not   {masks[128]}, {zero}
  bn.rshi  {masks[128]}, {zero}, {masks[128]} >> 128
  bn.xor   {masks[64]}, {masks[128]}, {masks[128]} << 64
  bn.xor   {masks[32]}, {masks[64]}, {masks[64]} << 32
% endmacro

/* Exchanges the odd `bits`-bit fields of a with the even ones of b. Clobbers w0, FG0. */
% macro swap(a, b, bits)
  bn.xor   w0, w{b}, w{a} >> {bits}
  bn.and   w0, w0, {masks[bits]}
  bn.xor   w{b}, w{b}, w0
  bn.xor   w{a}, w{a}, w0 << {bits}
% endmacro

/* Transposes eight rows of eight 32-bit lanes. Clobbers w0, FG0. */
% macro transpose(rows)
  % for distance in (4, 2, 1)
  /* Exchange blocks of {distance} x {distance} lanes across the diagonal. */
    % for i in range(8) if i // distance % 2 == 0
  {swap(rows[i], rows[i + distance], 32 * distance)}
    % endfor
  % endfor
% endmacro
