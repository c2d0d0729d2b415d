{# gen/strided.py derives the lift. #}
% takes plan
% from "lanes/basics.inc" import zero
% from "kronecker_plus/strided/places.inc" import place
% from "kronecker_plus/t32/backward_inner.inc" import backward_butterflies
% set lifted = place[1]
{step("backward")}
/**
 * Step 5, first part: eight-point backward butterflies modulo 2^512 + 1.
 *
 * It takes the products as the multiplier leaves them, and leaves 8 x_i in
 * place i. The value at g^0 reaches every output with no twiddle, so a multiple
 * of M on it makes them all positive.
 *
 * Bounds: the input tops lie in [-1, {plan.product_top}]. No output is negative.
 *
 * This routine runs in constant time. The elements are secret.
 *
 * @param[in]  w3: all ones; w4: zero
 *
 * clobbered registers: w0, w5 to w31
 * clobbered flag groups: FG0, FG1
 */
backward_inner:
  /* {lifted} = {lifted} + {plan.backward_lift} M */
  bn.addi  w0, {zero}, {plan.backward_lift // 256}
  bn.add   {lifted.words[0]}, {lifted.words[0]}, w0 << 8
  bn.addc  {lifted.words[1]}, {lifted.words[1]}, {zero}
  bn.addc  {lifted.top}, {lifted.top}, w0 << 8

  {backward_butterflies(place)}
  ret
