% from "lanes/basics.inc" import zero
% from "mlkem/fraction.inc" import low_bits, unit
/*
 * The centred binomial distribution (FIPS 203, Algorithm 8), on packed fields.
 *
 * A field of 2 eta bits gives the number of ones in its low half, less that in its
 * high half. With the high half inverted, that is the number of all its ones, less
 * eta. The count is at most 2 eta, so it fits the field, and all are made at once.
 */

% set field_ones, field_mask = w10, w11

{# For `count` fields in each lane. Clobbers w0 and FG0. #}
% macro binomial_masks(eta, count)
  {low_bits(field_mask, 2 * eta)}
  /* {field_ones} = 1 in each of a lane's {count} fields */
  bn.mov   {field_ones}, {unit}
  loopi    {count - 1}
    bn.rshi  {field_ones}, {field_ones}, {zero} >> {256 - 2 * eta}
    bn.or    {field_ones}, {field_ones}, {unit}
  endloop
% endmacro

{# The bits are in w0, which is destroyed. Clobbers w1 and FG0. #}
% macro binomial(y, eta)
  /* Each field of {y} = eta plus the sample of that field of w0, for eta = {eta} */
  bn.mov   {y}, {zero}
  loopi    2
    loopi    {eta}
      bn.and   w1, w0, {field_ones}
      bn.add   {y}, {y}, w1
      bn.rshi  w0, {zero}, w0 >> 1
    endloop
    /* The high half counts inverted. */
    bn.not   w0, w0
  endloop
% endmacro

{# Clobbers FG0. #}
% macro next_sample(y, samples, bits)
  /* {y} = the first field of each lane of {samples}, which then moves down by {bits} bits */
  bn.and   {y}, {samples}, {field_mask}
  bn.rshi  {samples}, {zero}, {samples} >> {bits}
% endmacro
