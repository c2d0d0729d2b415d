% takes mem, widths
% from "lanes/fields.inc" import unpack
% set mask = w28
{step("snort")}
/**
 * Unpack a polynomial into rows (FIPS 204, Algorithm 18): unpack_B, for B bits.
 *
 * The rows are the transposed form that Kronecker+ evaluates, so this is its
 * SNORT as well. They may overlap the packed polynomial.
 *
 * Bounds: every field may have any value.
 *
 * These routines run in constant time. The fields are secret.
 *
 * @param[in]  x3: the packed polynomial, in B words of 32 bytes; left past it
 * @param[in]  x2: the rows, of 512 bytes; left past them
 * @param[in]  the registers of challenge_setup
 *
 * clobbered registers: x2 to x4, x28, w0, w1, w5 to w28
 * clobbered flag groups: FG0
 */
% for bits in widths
unpack_{bits}:
  li       {mask.index}, {mask.number}
  bn.lid   {mask.index}, {mem.lane_units}(x0)
  {unpack(bits, mask)}
  ret

% endfor
