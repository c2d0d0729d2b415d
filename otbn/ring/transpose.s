% takes shape
% from "lanes/transpose.inc" import masks, swap
% from "ring/halves.inc" import half, natural with shape
% set both_ways = shape.lane_bits == 16 and not shape.swaps_commute
% macro layers(swaps)
  % for distance, bits in swaps
  /* Fields of {bits} bits move between words that are {distance} apart. */
    % for i in range(half|length) if (i // distance) is even
  {swap(half[i], half[i + distance], bits)}
    % endfor
  % endfor
% endmacro
{step("snort")}
/**
 * Transpose half of a polynomial, in lanes of {shape.lane_bits} bits.
 *
 * The half's words are in {natural}.
 * Afterwards {half} hold a word of each packed row.
% if both_ways
 * transpose_back undoes that.
% elif shape.lane_bits == 16
 * The words form a square, so a second call undoes that.
% endif
 *
 * This routine runs in constant time. Coefficients are secret.
 *
 * @param[in]  {masks[16] if shape.lane_bits == 16 else masks[128]} to {masks[32]}: the masks of the even fields
 *
 * clobbered registers: w0, {half[0]} to {half[-1]}
 * clobbered flag groups: FG0
 */
transpose:
  {layers(shape.swaps)}
  ret
% if both_ways

{step("sneeze")}
transpose_back:
  {layers(shape.swaps|reverse)}
  ret
% endif
