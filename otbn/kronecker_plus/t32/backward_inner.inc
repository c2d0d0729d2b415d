% from "kronecker_plus/element.inc" import butterfly, quarter_turn, shift
/*
 * Eight-point backward butterflies modulo 2^512 + 1.
 *
 * They work on nine places, of which the last is free. Place k holds the value
 * of x(Y) at g^e, where g = 2^128 and e = (6, 0, 2, 5, 1, 4, 7, 3)[k].
 * Afterwards place i holds 8 x_i.
 *
 * With x(Y) = E(Y^2) + Y O(Y^2), the values at g^e and -g^e give E_e and O_e.
 * Those give u = x mod (Y^4 - 1) and v = x mod (Y^4 + 1). "E0@5" says that E_0
 * is then in place 5.
 */

{# `place` is nine elements. Clobbers w0, FG0 and FG1. #}
% macro backward_butterflies(place)
  /* E0@5, O0@8, E2@0, O2@1, then u0@0, u2@2. */
  {butterfly(place[5], place[8], place[1], place[5])}
  {butterfly(place[0], place[1], place[2], place[0])}
  {quarter_turn(place[1])}
  {butterfly(place[0], place[2], place[5], place[0])}

  /* E1@4, O1@3, E3@7, O3@5: the differences are divided by g and g^3. */
  {butterfly(place[4], place[5], place[4], place[3])}
  {shift(place[3], place[5], 1024 - 128, "FG1")}
  {butterfly(place[7], place[5], place[7], place[6])}
  {shift(place[5], place[5], 1024 - 384, "FG1")}

  /* v1@5, v3@6, u1@8, u3@3, then x1 and x5. */
  {butterfly(place[5], place[6], place[3], place[5])}
  {quarter_turn(place[6])}
  {butterfly(place[8], place[3], place[8], place[1].turned)}
  {butterfly(place[1], place[5], place[8], place[5])}

  /* v0@7, v2@8, then x0 and x4, x3 and x7, x2 and x6. */
  {butterfly(place[7], place[8], place[4], place[7])}
  {quarter_turn(place[8])}
  {butterfly(place[0], place[4], place[0], place[7])}
  {butterfly(place[3], place[7], place[3], place[6].turned)}
  {butterfly(place[2], place[6], place[2], place[8].turned)}
% endmacro
