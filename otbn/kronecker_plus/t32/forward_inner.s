% from "kronecker_plus/element.inc" import butterfly, quarter_turn, shift
% from "kronecker_plus/t32/slots.inc" import slot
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
  {butterfly(slot[0], slot[8], slot[0], slot[4])}
  {butterfly(slot[1], slot[4], slot[1], slot[5])}
  {butterfly(slot[2], slot[5], slot[2], slot[6])}
  {quarter_turn(slot[5])}
  {butterfly(slot[3], slot[6], slot[3], slot[7])}
  {quarter_turn(slot[6])}

  /* Modulo Y^2 - 1 and Y^2 + 1: x2@7, -I x3@2. */
  {butterfly(slot[0], slot[7], slot[0], slot[2])}
  {butterfly(slot[1], slot[2], slot[1], slot[3])}
  {quarter_turn(slot[2])}
  /* Modulo Y^2 + I and Y^2 - I: x4@8, x6@3, g^3 x5@6, g x7@5. */
  {butterfly(slot[8], slot[3], slot[8], slot[5].turned)}
  {butterfly(slot[4], slot[5], slot[4], slot[6].turned)}
  {shift(slot[6], slot[4], 384, "FG0")}
  {shift(slot[5], slot[5], 128, "FG1")}

  /* The values at g^0 and g^4, g^6 and g^2, g^1 and g^5, g^3 and g^7. */
  {butterfly(slot[0], slot[4], slot[0], slot[1])}
  {butterfly(slot[7], slot[1], slot[7], slot[2].turned)}
  {butterfly(slot[3], slot[2], slot[3], slot[5])}
  {butterfly(slot[6], slot[5], slot[8], slot[6])}
  ret
