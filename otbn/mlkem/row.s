% takes level, mem
% from "lanes/basics.inc" import end_outer_loop, zero
% from "mlkem/fraction.inc" import long_fractions, long_one, low_halves, low_lanes, split_limbs, widen
% set k = level.k
{# For each of a step's two words of pairs: a word of each term of the row, and of the vector. #}
% set row = [span(w5, w8).below(k), span(w9, w12).below(k)]
% set vector = [span(w13, w16).below(k), span(w17, w20).below(k)]
% set gammas, seeds = w21, w22
% set outer, middle = spread(w3, w23), spread(w1, w2)

{# Each half of y = the sum of a_j b_j, for limb `limb` of that half of every word. #}
% macro sum_products(y, a, b, limb)
  /* {y} = the sums of the products of limbs {limb} and {limb + 2} of {a} and {b} */
  % for a_j, b_j in zip(a, b)
    % if loop.first
  bn.mulqacc.z {a_j.limbs[limb]}, {b_j.limbs[limb]}, 0
    % else
  bn.mulqacc   {a_j.limbs[limb]}, {b_j.limbs[limb]}, 0
    % endif
    % if loop.last
  bn.mulqacc.wo {y}, {a_j.limbs[limb + 2]}, {b_j.limbs[limb + 2]}, 128
    % else
  bn.mulqacc   {a_j.limbs[limb + 2]}, {b_j.limbs[limb + 2]}, 128
    % endif
  % endfor
% endmacro
{step("multiply")}
/**
 * Blocks of the product of a row and the vector (FIPS 203, Algorithms 11 and 12).
 *
 * A limb holds a pair as a0 + 2^32 a1, so one multiplication gives the three terms
 * of a base product: c0 = a0 b0, c1 = a0 b1 + a1 b0 and c2 = a1 b1. They are summed
 * over the row as integers. Then (c0 + gamma c2, c1) becomes two fractions.
 *
 * A block is two steps. For a step the row has {k} words, one of each term, and limb l
 * of each has the next four coefficients of quarter l, in 16 bits each. A step's two
 * words of results take the place of the row, from its start.
 *
 * Bounds: the row's coefficients are below 2^12, and the vector's below q. So every
 * sum is below 2^27, and the results have a noise of less than 100, and no bias.
 *
 * This routine runs in constant time. The row and the vector may be secret.
 *
 * @param[in]  x15: the number of the first block
 * @param[in]  x16: the number of blocks
 * @param[in]  x17: the row, and the results
 *
 * clobbered registers: x2 to x4, x19, w0 to w3, w5 to w23, ACC
 * clobbered flag groups: FG0
 */
multiply_row:
  /* x4 counts through the blocks' seeds, and x19 through the vector's first polynomial. */
  addi     x2, x17, 0
  addi     x3, x17, 0
  slli     x4, x15, 5
  slli     x19, x15, 6
  loop     x16
    bn.lid   x0, {mem.last_seeds}(x4++)
    bn.mov   {seeds}, w0
    loopi    2
      /* The step's first pairs take the last layer's twiddle as gamma. */
      {long_fractions(gammas, seeds)}
      bn.rshi  {seeds}, {zero}, {seeds} >> 16
% for j in range(k)
      bn.lid   x0, {mem.vector + 512 * j}(x19{"++" if loop.last})
      {widen(vector[0][j], vector[1][j], w0)}
      bn.lid   x0, 0(x3++)
      {split_limbs(row[0][j], row[1][j], w0)}
  % for word in (row[0][j], row[1][j])
      /* Each coefficient of {word} gets a lane. */
      bn.or    {word}, {word}, {word} << 16
      bn.and   {word}, {word}, {low_halves}
  % endfor
% endfor
% for a, b in zip(row, vector)
  % if loop.last
      /* The second pairs take -gamma. */
      bn.not   {gammas}, {gammas}
  % endif
      {sum_products(middle.even, a, b, 0)}
      {sum_products(middle.odd, a, b, 1)}
      /* Each half of {outer.even} and {outer.odd} gets c0 and c2, and of {middle.even} and {middle.odd} c1. */
      {split_limbs(outer.even, middle.even, middle.even)}
      {split_limbs(outer.odd, middle.odd, middle.odd)}
      /* w0 = c0 + gamma c2, and w1 = c1, as a 64-bit fraction for each pair */
      bn.mulqacc.z {outer.even.limbs[0]}, {long_one}, 0
      bn.mulqacc   {outer.even.limbs[1]}, {gammas.limbs[0]}, 0
      bn.mulqacc   {outer.odd.limbs[0]}, {long_one}, 64
      bn.mulqacc   {outer.odd.limbs[1]}, {gammas.limbs[1]}, 64
      bn.mulqacc   {outer.even.limbs[2]}, {long_one}, 128
      bn.mulqacc   {outer.even.limbs[3]}, {gammas.limbs[2]}, 128
      bn.mulqacc   {outer.odd.limbs[2]}, {long_one}, 192
      bn.mulqacc.wo w0, {outer.odd.limbs[3]}, {gammas.limbs[3]}, 192
      bn.mulqacc.z {middle.even.limbs[0]}, {long_one}, 0
      bn.mulqacc   {middle.odd.limbs[0]}, {long_one}, 64
      bn.mulqacc   {middle.even.limbs[2]}, {long_one}, 128
      bn.mulqacc.wo w1, {middle.odd.limbs[2]}, {long_one}, 192
      /* Their upper halves are the pair's two lanes. */
      bn.and   w0, {low_lanes}, w0 >> 32
      bn.and   w1, w1, {low_lanes} << 32
      bn.or    w0, w0, w1
      bn.sid   x0, 0(x2++)
% endfor
    endloop
    {end_outer_loop()}
  endloop
  ret
