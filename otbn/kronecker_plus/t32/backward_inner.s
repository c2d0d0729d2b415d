% from "kronecker_plus/t32/backward_inner.inc" import backward_butterflies
% from "kronecker_plus/t32/slots.inc" import slot
{step("backward")}
/**
 * Step 5, first part: eight-point backward butterflies modulo 2^512 + 1.
 *
 * Place k of the butterflies is slot k, which is how the multiplier leaves its
 * products. Afterwards slot i holds 8 x_i.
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
  {backward_butterflies(slot)}
  ret
