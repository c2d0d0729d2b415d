% from "kronecker_plus/element.inc" import butterfly, quarter_turn, shift
% from "kronecker_plus/t32/slots.inc" import slot
{step("backward")}
/**
 * Step 5, first part: eight-point backward butterflies modulo 2^512 + 1.
 *
 * Slot k holds the value of x(Y) at g^e, where g = 2^128 and
 * e = (6, 0, 2, 5, 1, 4, 7, 3)[k], as the multiplier leaves them. Afterwards
 * slot i holds 8 x_i.
 *
 * With x(Y) = E(Y^2) + Y O(Y^2), the values at g^e and -g^e give E_e and O_e.
 * Those give u = x mod (Y^4 - 1) and v = x mod (Y^4 + 1). "E0@5" says that E_0
 * is then in slot 5.
 *
 * Bounds: an output's top is at most the sum of the input tops in size.
 *
 * This routine runs in constant time. The elements are secret.
 *
 * @param[in]  w3: all ones; w4: zero
 *
 * clobbered registers: w0, w5 to w31
 * clobbered flag groups: FG0, FG1
 */
backward_inner:
  /* E0@5, O0@8, E2@0, O2@1, then u0@0, u2@2. */
  {butterfly(slot[5], slot[8], slot[1], slot[5])}
  {butterfly(slot[0], slot[1], slot[2], slot[0])}
  {quarter_turn(slot[1])}
  {butterfly(slot[0], slot[2], slot[5], slot[0])}

  /* E1@4, O1@3, E3@7, O3@5: the differences are divided by g and g^3. */
  {butterfly(slot[4], slot[5], slot[4], slot[3])}
  {shift(slot[3], slot[5], 1024 - 128, "FG1")}
  {butterfly(slot[7], slot[5], slot[7], slot[6])}
  {shift(slot[5], slot[5], 1024 - 384, "FG1")}

  /* v1@5, v3@6, u1@8, u3@3, then x1 and x5. */
  {butterfly(slot[5], slot[6], slot[3], slot[5])}
  {quarter_turn(slot[6])}
  {butterfly(slot[8], slot[3], slot[8], slot[1].turned)}
  {butterfly(slot[1], slot[5], slot[8], slot[5])}

  /* v0@7, v2@8, then x0 and x4, x3 and x7, x2 and x6. */
  {butterfly(slot[7], slot[8], slot[4], slot[7])}
  {quarter_turn(slot[8])}
  {butterfly(slot[0], slot[4], slot[0], slot[7])}
  {butterfly(slot[3], slot[7], slot[3], slot[6].turned)}
  {butterfly(slot[2], slot[6], slot[2], slot[8].turned)}
  ret
