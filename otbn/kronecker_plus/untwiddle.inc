% from "kronecker_plus/element.inc" import shift
/*
 * Step 6, first part: the untwiddle.
 *
 * Between the inner and the outer backward butterflies, one shift takes off both
 * the weight and the outer twiddle that element i of a block was given. The same
 * shift negates it, which undoes the multiplier's sign. It also multiplies by a
 * power of two, called the headroom, that keeps each shifted top inside its word.
 */

{# y = the untwiddled element i of block m, from x. Clobbers x, w0 and FG0. #}
% macro untwiddle(plan, m, i, y, x)
  /* Untwiddle G_{i}, by the factor -2^{plan.headroom} / 2^{plan.weights[m][i]}. */
  {shift(y, x, plan.untwiddles[m][i], "top")}
% endmacro
