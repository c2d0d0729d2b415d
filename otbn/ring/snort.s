% takes shape
% from "lanes/basics.inc" import load, store
% from "ring/halves.inc" import half, natural, sign_bits with shape
% set half_bytes = shape.packed_word_stride
{step("snort")}
/**
 * Step 1: reorder and SNORT. A polynomial becomes its {shape.packed_rows} packed rows, in place.
 *
 * Word k of P_r ends up at byte 32 r + {half_bytes} k. Each lane has its sign bit flipped,
 * which adds 2^{shape.lane_bits - 1} to the coefficient, so that the row is an unsigned integer.
 *
 * Bounds: any lanes will do.
 *
 * This routine runs in constant time. Coefficients are secret.
 *
 * @param[in]  x2: the polynomial, in natural order{", of which only the lower half is read" if shape.padded else ""}
 * @param[in]  {sign_bits}: the sign bit of every lane
 * @param[in]  the masks that transpose needs; x5 to x31: their own numbers
 *
 * clobbered registers: x3, w0, {half[0]} to {half[-1]}
 * clobbered flag groups: FG0
 */
% macro pack_half(base)
  /* Flip the sign bits of a half, and transpose it. */
  {load(natural, 0, base)}
  % for word in half
  bn.xor   {word}, {word}, {sign_bits}
  % endfor
  jal      x1, transpose
  {store(half, 0, base)}
% endmacro
snort:
% if shape.padded
  {pack_half(x2)}
  /* The upper half is all zeros, with their sign bits flipped. */
  {store([sign_bits] * shape.packed_rows, half_bytes, x2)}
% else
  addi     x3, x2, 0
  loopi    {shape.words}
    {pack_half(x3)}
    addi     x3, x3, {half_bytes}
  endloop
% endif
  ret
