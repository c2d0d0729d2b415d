/**
 * Step 6: inverse weights and 1/t.
 *
 * The weight of row r = i + (t/4)s is 2^(64i/t) 2^(16s). Its first factor comes
 * off between the inner and the outer backward butterflies, in one shift with
 * their twiddle, and its second after them. The factor t stays in the lanes,
 * where it makes room for an error of 1, and SNEEZE's reciprocal removes it.
 */

% from "kronecker_plus/element.inc" import add, shift

/**
 * y = -2^16 x / (2^(64i/t) w^(mi)), for element i of block m. The sign undoes
 * the multiplier's, and the 2^16 keeps each shifted top inside its word.
 * Clobbers x, w0 and FG0.
 */
% macro untwiddle(p, m, i, y, x)
  /* -2^{p.outer_shift} G_{i} / 2^{p.weights[m][i]} */
  {shift(y, x, p.untwiddles[m][i], "top")}
% endmacro

/**
 * y = x / 2^(16(s + 1)) + SNEEZE's bias, as N/64 unsigned lanes with no top.
 * The bits shifted out below come back at the upper end, negated.
 *
 * Bounds: the biased lanes lie in [0, 2^64), so their value V is below M, and
 * the sum here is V or V - M. Dropping the top leaves V or V - 1.
 *
 * y must not overlap x. Clobbers FG0.
 */
% macro unweight(p, s, y, x, bias)
  {step("unweight")}
  /* H_{s} / 2^{p.unweights[s]} */
  % for k in range(p.shape.words)
  bn.rshi  w{y[k]}, w{x[k + 1]}, w{x[k]} >> {p.unweights[s]}
  % endfor
  bn.sub   w{y[-1]}, w{y[-1]}, w{x[0]} << {256 - p.unweights[s]}
  {step("sneeze")}
  /* A multiple of tq in every lane: none is negative, so none borrows. */
  {add(y, y, [bias] * p.shape.words)}
% endmacro
