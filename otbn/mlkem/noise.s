% takes level, mem
% from "lanes/basics.inc" import end_outer_loop, zero
% from "lanes/transpose.inc" import swap
% from "mlkem/binomial.inc" import binomial, binomial_masks, next_sample
% from "mlkem/fraction.inc" import broadcast, low_halves, q, unit
% from "mlkem/layers.inc" import first_constants, first_layers
% from "mlkem/periods.inc" import unpack_fields
% set eta, bits = level.eta, 2 * level.eta
{# Fields of 6 bits do not fill a lane, so they are first unpacked, four to a lane. #}
% set unpacks = 32 % bits != 0
% set in_lane = 4 if unpacks else 32 // bits
% set low, high, minus_eta = w8, w9, w12
{step("forward")}
/**
 * Sample polynomials from the PRF's output, and transform them.
 *
 * The last is taken first. Each input is {bits} words, with a stream in each lane. It
 * is read before its result is written, and the results are narrow, in [0, q).
 *
 * This routine runs in constant time. The inputs and the results are secret.
 *
 * @param[in]  x16: the number of polynomials
 * @param[in]  x17: the last input
 * @param[in]  x18: the place of the last result
 * @param[in]  x19: key_factors, or scaled_factors to divide the results by 128
 * @param[out] dmem[poly{", spare" if unpacks}]: destroyed
 *
 * clobbered registers: x2 to x4, x17, x18, w0 to w2, w5 to w12, w18 to w23, ACC
 * clobbered flag groups: FG0
 */
transform_noise:
  {first_constants(x19, mem)}
  {binomial_masks(eta, in_lane)}
  {broadcast(minus_eta, q)}
  /* {minus_eta} = q - eta */
  loopi    {eta}
    bn.sub   {minus_eta}, {minus_eta}, {unit}
  endloop
  loop     x16
    addi     x3, x17, 0
% if unpacks
    li       x2, {mem.spare}
    {unpack_fields(32 // in_lane, bits * in_lane, {16: low_halves})}
    li       x3, {mem.spare}
% endif
    li       x2, {mem.poly}
    loopi    {32 // in_lane}
      bn.lid   x0, 0(x3++)
      {binomial(low, eta)}
      /* Limb l of {low} gets segment l twice, the second a field ahead, and {high} segment l + 4. */
      bn.rshi  {high}, {zero}, {low} >> {bits}
      {swap(low, high, 32)}
      loopi    {in_lane // 2}
        {next_sample(w5, low, 2 * bits)}
        {next_sample(w6, high, 2 * bits)}
        /* w5, w6 = q plus the samples */
        bn.add   w5, w5, {minus_eta}
        bn.add   w6, w6, {minus_eta}
        {first_layers(w5, w6)}
        bn.sid   x6, 512(x2)
        bn.sid   x5, 0(x2++)
      endloop
      {end_outer_loop()}
    endloop
    jal      x1, finish_forward
    addi     x17, x17, {0 - 32 * bits}
  endloop
  ret
