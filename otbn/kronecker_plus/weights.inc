% from "kronecker_plus/element.inc" import shift
{# gen/polymul.py checks the bound. #}
/*
 * Step 2: weight shifts.
 *
 * The t points are X = 2^(64/t) w^(m + 4k), where w = 2^(2L/t) has order t. So
 * within block m, X^i = 2^(64i/t) w^(mi) (w^4)^(ik). The first two factors are
 * the weight and the outer layers' twiddle, and make one shift of G_i, which is
 * element i of the block. The third is left to the inner butterflies.
 *
 * Bounds: each shifted top fits its word.
 */

{#
  y = the weighted element i > 0 of block m, from g, whose sign is in FG0.M if the plan says that
  it may be negative. Clobbers g, w0 and FG0.
#}
% macro weight(plan, m, i, y, g)
  {step("weights")}
  /* Weight G_{i}. */
  {shift(y, g, plan.weights[m][i], "FG0" if plan.outer_values[m].low < 0 else none)}
% endmacro
