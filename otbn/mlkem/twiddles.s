% from "mlkem/fraction.inc" import long_fractions, low_lanes
% from "mlkem/layers.inc" import twiddles
{step("setup")}
/**
 * Turn a word of seeds into the twiddles of two layers, as 32-bit fractions.
 *
 * Bounds: each is rounded down, by less than 1.
 *
 * @param[in]  w0: three seeds in each limb
 * @param[out] {twiddles}: a twiddle in each limb
 *
 * clobbered registers: w21 to w23, ACC
 * clobbered flag groups: FG0
 */
make_twiddles:
% for twiddle in twiddles
  {long_fractions(twiddle, w0, loop.index0)}
  bn.and   {twiddle}, {low_lanes}, {twiddle} >> 32
% endfor
  ret
