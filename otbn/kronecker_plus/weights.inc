/**
 * Step 2: weight shifts.
 *
 * Within block m, X^i = 2^(64i/t) w^(mi) (w^4)^(ik). The first two factors are
 * the weight and the outer layers' twiddle, and make one shift. The third is
 * left to the inner butterflies.
 *
 * Bounds: gen/polymul.py checks that each shifted top fits its word.
 *
 * y = the weighted element i > 0 of block m, from g, whose sign is in FG0.M.
 * Clobbers g, w0 and FG0.
 */

% from "kronecker_plus/element.inc" import shift

% macro weight(p, m, i, y, g)
  {step("weights")}
  /* G_{i} 2^{p.weights[m][i]} */
  {shift(y, g, p.weights[m][i], m > 0 and "FG0")}
% endmacro
