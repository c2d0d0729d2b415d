{#
  kronecker_plus/sneeze.inc says what a reduction provides. Here it must keep what it needs in w23
  to w27 once its setup has run, and write only w1, w2 and ACC. gen/strided.py checks the bounds.
#}
% takes plan, mem, reduction
% from "lanes/basics.inc" import load, zero
% from "lanes/integer.inc" import add, subtract
% from "kronecker_plus/element.inc" import butterfly, quarter_turn
% from "kronecker_plus/strided/flags.inc" import pop_flag
% from "kronecker_plus/t32/slots.inc" import slot
% set shape = plan.shape
% set flags, bias = span(w28, w31), slot[5].top
{# The two rows that one packed row of the result holds. #}
% set even_row, odd_row = slot[2].words, slot[5].words

{# y = the biased lanes of a row, from the element h = H_s. Clobbers w0 and FG0. #}
% macro unweight(s, y, h)
  % set bits, low, high = plan.unweights[s], h.words[0], h.words[1]
  {step("unweight")}
  % if bits > 0
  /* {y} = the bias - H_{s} / 2^{bits} mod M, with H_{s} in {h} */
  bn.rshi  {y[0]}, {high}, {low} >> {bits}
  bn.rshi  {y[1]}, {h.top}, {high} >> {bits}
  bn.sub   {y[1]}, {y[1]}, {low} << {256 - bits}
  bn.sub   {y[0]}, {bias}, {y[0]}
  bn.subb  {y[1]}, {bias}, {y[1]}
  % elif bits == 0
  /* {y} = the bias - H_{s} mod 2^512, with H_{s} in {h.words} */
  bn.sub   {y[0]}, {bias}, {low}
  bn.subb  {y[1]}, {bias}, {high}
  % else
  /* {y} = the bias - 2^{0 - bits} H_{s} mod M, with H_{s} in {h} */
  bn.rshi  w0, {h.top}, {high} >> {256 + bits}
  bn.rshi  {y[1]}, {high}, {low} >> {256 + bits}
  bn.add   w0, {bias}, w0
  bn.sub   {y[0]}, w0, {low} << {0 - bits}
  bn.subb  {y[1]}, {bias}, {y[1]}
  % endif
% endmacro

{step("sneeze")}
/**
 * The rest of steps 5 and 6, and step 7: the two outer layers of backward
 * butterflies, the last weights and SNEEZE.
 *
 * H_s is the sum over the blocks m of G_i / I^(ms). It is -2^(16(s - 1)) t times
 * row i + 8s of the product. Subtracting it from the reduction's bias undoes the
 * sign, and leaves no lane negative. Rows r and r + 16 make packed row r of the
 * result, so the reduction takes their lanes in turn, straight from the WDRs.
 *
 * Bounds: the biased lanes lie in [0, 2^64), so their value is below M. Each
 * chain drops its top, which leaves an error of at most {plan.error.high} in lane 0. The factor t
 * makes room for that, and the reduction removes both. The coefficients of the
 * result lie in [0, q).
 *
 * This routine runs in constant time. The elements are secret.
 *
 * @param[in]  x2: the four untwiddled blocks, one after another
 * @param[in]  x3: {4 * shape.n} bytes for the result, in strided order: at x2, or apart from the blocks
 * @param[in]  w3: all ones; w4: zero; x5 to x31: their own numbers
 *
 * clobbered registers: x2, x3, w0, w5 to w22, w28 to w31, {reduction.clobbers}
 * clobbered flag groups: FG0, FG1
 */
finish:
  {reduction.setup()}
  /* {flags} = the flags of the four blocks, and {bias} = the bias */
  {load(flags, shape.tops_offset, x2, shape.block_bytes)}
  bn.lid   {bias.index}, {mem.lane_bias}(x0)
  loopi    {shape.block_size}
    {step("backward")}
% for m in range(shape.blocks)
    /* Slot {m} = G_i of block {m}, which is called G{m} below. */
  % if loop.last
    bn.lid   {slot[m].words[0].index}, {shape.block_bytes * m}(x2++)
    bn.lid   {slot[m].words[1].index}, {shape.block_bytes * m}(x2++)
  % else
    {load(slot[m].words, shape.block_bytes * m, x2)}
  % endif
    {pop_flag(flags[m], "FG0")}
    bn.subb  {slot[m].top}, {zero}, {zero}
% endfor
    /* G0 + G2 @0, G0 - G2 @4, G1 + G3 @1, (G1 - G3)/I @2. */
    {butterfly(slot[0], slot[4], slot[0], slot[2])}
    {butterfly(slot[1], slot[2], slot[1], slot[3])}
    {quarter_turn(slot[2])}
    /* H0@0, H2@3, H3@1, H1@4. H1 is not shifted, so it needs no top. */
    {butterfly(slot[0], slot[3], slot[0], slot[1])}
    {subtract(slot[1], slot[4], slot[2].turned)}
    {add(slot[4].words, slot[4].words, slot[2].turned.words)}
% for s, even_h, odd_h in ((0, slot[0], slot[3]), (1, slot[4], slot[1]))
    {unweight(s, even_row, even_h)}
    {unweight(s + 2, odd_row, odd_h)}
    {step("sneeze")}
  % for k in range(shape.words)
    /* Word {k} of packed row i + {shape.block_size * s} */
    {reduction.reduce(w0, spread(even_row[k], odd_row[k]).limbs)}
    % if s == 0
    bn.sid   x0, {shape.packed_word_stride * k}(x3)
    % else
    bn.sid   x0, {shape.packed_row_offset(shape.block_size)}(x3++)
    % endif
  % endfor
% endfor
  endloop
  ret
