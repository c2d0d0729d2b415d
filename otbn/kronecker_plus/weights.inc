/**
 * Step 2: weight shifts.
 *
 * Within block m, X^i = 2^(64i/t) w^(mi) (w^4)^(ik). The first two factors are
 * the weight and the outer layers' twiddle, and make one shift. The third is
 * left to the inner butterflies.
 *
 * Element 0 has weight 1. It takes a multiple of M instead, which reaches every
 * output of the butterflies and makes them all positive for the multiplier.
 *
 * Bounds: gen/polymul.py checks that each shifted top fits its word.
 *
 * y = the weighted element i of block m, from g, whose sign is in FG0.M. For
 * i = 0, y is g. Clobbers g, w0 and FG0.
 */

% from "kronecker_plus/element.inc" import lift, shift

% macro weight(p, m, i, y, g)
  {step("weights")}
  % if i
  /* G_{i} 2^{p.weights[m][i]} */
  {shift(y, g, p.weights[m][i], m > 0 and "FG0")}
  % else
  /* G_0 + {p.lifts[m]} M */
  {lift(g, p.lifts[m])}
  % endif
% endmacro
