% from "kronecker_plus/element.inc" import butterfly, narrow as s, quarter_turn, shift
{step("forward")}
/**
 * Step 3, second part: eight-point forward butterflies modulo 2^512 + 1.
 *
 * Slot i holds x_i. Afterwards slot k holds the sum of x_i g^(i e), where
 * g = 2^128 and e = (0, 2, 5, 1, 4, 7, 3, 6)[k].
 *
 * A butterfly writes one result to the free slot, and so frees an operand's.
 * "x4@8" says that x4 is then in slot 8.
 *
 * Bounds: each output is x_0 plus or minus at most the sum of the other tops.
 *
 * This routine runs in constant time. The elements are secret.
 *
 * @param[in]  w3: all ones; w4: zero
 *
 * clobbered registers: w0, w5 to w31
 * clobbered flag groups: FG0, FG1
 */
forward_inner:
  /* Modulo Y^4 - 1 and Y^4 + 1: x4@8, x5@4, -I x6@5, -I x7@6. */
  {butterfly(s[0], s[8], s[0], s[4])}
  {butterfly(s[1], s[4], s[1], s[5])}
  {butterfly(s[2], s[5], s[2], s[6])}
  {quarter_turn(s[5])}
  {butterfly(s[3], s[6], s[3], s[7])}
  {quarter_turn(s[6])}

  /* Modulo Y^2 - 1 and Y^2 + 1: x2@7, -I x3@2. */
  {butterfly(s[0], s[7], s[0], s[2])}
  {butterfly(s[1], s[2], s[1], s[3])}
  {quarter_turn(s[2])}
  /* Modulo Y^2 + I and Y^2 - I: x4@8, x6@3, g^3 x5@6, g x7@5. */
  {butterfly(s[8], s[3], s[8], turned(s[5]))}
  {butterfly(s[4], s[5], s[4], turned(s[6]))}
  {shift(s[6], s[4], 384, "FG0")}
  {shift(s[5], s[5], 128, "FG1")}

  /* The values at g^0 and g^4, g^6 and g^2, g^1 and g^5, g^3 and g^7. */
  {butterfly(s[0], s[4], s[0], s[1])}
  {butterfly(s[7], s[1], s[7], turned(s[2]))}
  {butterfly(s[3], s[2], s[3], s[5])}
  {butterfly(s[6], s[5], s[8], s[6])}
  ret
