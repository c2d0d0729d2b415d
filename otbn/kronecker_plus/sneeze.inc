{#
  SNEEZE takes its reduction as an argument: an imported file, such as dilithium/reduction.inc, with

    setup()           a macro that prepares the reduction's registers
    reduce(y, lanes)  a macro that makes the word y from eight limbs, with a 32-bit lane for each
    clobbers          the registers that those write, other than y, as text for a header

  Both macros may clobber FG0. They must leave x2, x3, w4 and the rows in w5 to w12 alone.
#}
/*
 * Step 7: SNEEZE, which reads the rows' lanes back as coefficients.
 *
 * Lane j of row r holds coefficient r + t j, in the form that step 6 leaves. So
 * the same lane of eight neighbouring rows gives eight neighbouring coefficients.
 * The multiplier reads any limb of any word, so the reduction gathers them into
 * natural order for free.
 */

% set rows, coefficients = span(w5, w12), w0

{# `coefficients` = lane j of each word of `rows`, reduced. #}
% macro reduce_lane(reduction, j)
  {reduction.reduce(coefficients, rows.limb_of_each(j))}
% endmacro
