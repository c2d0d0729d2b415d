{#
  For lanes of 32 bits. `reduction` is an imported file with the macro setup(), the macro reduce(x),
  which reduces the lanes of x in place, and the text `clobbers`. It may use w1, w2 and w24 to w26.
#}
% takes shape, reduction
% from "lanes/basics.inc" import load, store
% from "ring/halves.inc" import half, natural, transposition_masks with shape
% set pair = words(w21, w23)
% set packed_blocks = shape.blocks // 2
% macro pack_block()
  loopi    {shape.block_size}
    /* {pair} = a word of row r, and the same word of row r + {shape.packed_rows} */
    {load(pair, 0, x2, packed_blocks * shape.block_bytes)}
  % for row in pair
    {reduction.reduce(row)}
  % endfor
    /* The two interleave, as the word of P_r. It goes to the WDR that x4 names. */
    bn.or    w0, {pair[0]}, {pair[1]} << {shape.lane_bits}
    bn.movr  x4++, x0
    addi     x2, x2, {shape.element_bytes}
  endloop
% endmacro
{step("sneeze")}
/**
 * Step 7: SNEEZE. The rows become coefficients in [0, q), in natural order.
 *
 * Lane j of row r holds coefficient r + {shape.t} j, with a bias. The residues take
 * {shape.lane_bits} bits, so they make packed rows, and SNORT's transposition runs backwards.
 *
 * This routine runs in constant time. Coefficients are secret.
 *
 * @param[in]  x2: the {shape.t} biased rows, in the places of the blocks' elements
 * @param[in]  x3: {shape.poly_bytes} bytes for the result, apart from the rows
 * @param[in]  w4: zero; x5 to x31: their own numbers
 *
 * clobbered registers: x2 to x4, w0, {half[0]} to {half[-1]}, {pair[0]}, {pair[1]}, w28 to w31,
 *   {reduction.clobbers}
 * clobbered flag groups: FG0
 */
sneeze:
  {transposition_masks()}
  {reduction.setup()}
  loopi    {shape.words}
    /* {half} = one word of each packed row */
    li       x4, {half[0].number}
% if packed_blocks == 1
    {pack_block()}
    addi     x2, x2, {32 - shape.tops_offset}
% else
    loopi    {packed_blocks}
      {pack_block()}
      /* Step over the block's word of tops. */
      addi     x2, x2, {shape.block_bytes - shape.tops_offset}
    endloop
    addi     x2, x2, {32 - packed_blocks * shape.block_bytes}
% endif
    /* They make one half of the result. */
    jal      x1, {"transpose" if shape.swaps_commute else "transpose_back"}
    {store(natural, 0, x3)}
    addi     x3, x3, {shape.packed_word_stride}
  endloop
  ret
