{# intt_inner takes coefficients below q 2^headroom_bits. If `scaled`, ntt_inner's results
   take the transform factor. #}
% takes ring, mem, headroom_bits, scaled
% set headroom = 2 ** headroom_bits ~ "q"
% from "lanes/basics.inc" import load, store, zero
% from "lanes/transpose.inc" import swap
% from "dilithium/fraction.inc" import even_lanes, forward_butterfly, inverse_butterfly with ring
% from "dilithium/fraction.inc" import limbs, scale, split, take_transform_factor, to_integers with ring
% set group, expanders, seeds, layer4 = span(w5, w8), w22, w21, w20
% set q_inverse, one_half, turn_low, turn_high = expanders.limbs
{# The twiddles of layers 5 to 8, as ntt_twiddles leaves them in `twiddle_words`. #}
% set twiddle_words = span(w12, w19)
% set layer5 = [w12.limbs[0]]
% set layer6 = [w13.limbs[0], w13.limbs[3]]
% set layer7 = [w14.limbs[0], w14.limbs[3], w15.limbs[0], w15.limbs[3]]
% set layer8 = [w16.limbs[0], w16.limbs[3], w17.limbs[0], w17.limbs[3],
                w18.limbs[0], w18.limbs[3], w19.limbs[0], w19.limbs[3]]

{# The twiddle of layer 4, from the seed in the lowest lane. #}
% macro layer4_twiddle()
  /* Layer 4: {layer4.limbs[0]} = the fraction of half its zeta, from lane 0 of {seeds} */
  bn.and   {layer4}, {even_lanes}, {seeds}
  bn.mulqacc.wo.z {layer4}, {layer4.limbs[0]}, {q_inverse}, 0
% endmacro

{step("forward")}
/**
 * Layers 4 to 8 of the NTT (FIPS 204, Algorithm 41).
 *
 * Layers 4 and 5 pair whole words. Layers 6 to 8 pair lanes of one word, so two
 * words first swap halves, quarters, then lanes, to bring partners opposite.
 *
 * Bounds: biased fraction lanes become integers in [0, q), in the standard's
 * order{", and then 5 times those" if scaled else ""}. Each layer adds at most 3 to the noise.
 *
 * This routine runs in constant time. Coefficients are secret.
 *
 * @param[in]  x2: the polynomial after ntt_outer, transformed in place
 * @param[in]  the registers of ntt_setup
 *
 * clobbered registers: x3, x4, w0 to w2, w5 to w8, w12 to w22, ACC
 * clobbered flag groups: FG0
 */
ntt_inner:
  /* {expanders} = the constants of ntt_twiddles, and {seeds} = the seeds of layer 4 */
  bn.lid   {expanders.index}, {mem.expanders}(x0)
  bn.lid   {seeds.index}, {mem.layer4_seeds}(x0)
  li       x4, {mem.pair_seeds}
  addi     x3, x2, 0
  loopi    8
    {load(group, 0, x3)}
    {layer4_twiddle()}
    {forward_butterfly(w5, w7, [layer4.limbs[0]])}
    {forward_butterfly(w6, w8, [layer4.limbs[0]])}
    loopi    2
      bn.lid   x0, 0(x4++)
      jal      x1, ntt_twiddles
      /* Layer 5 */
      {forward_butterfly(w5, w6, layer5)}
% for bits, twiddles in ((128, layer6), (64, layer7), (32, layer8))
      /* Layer {loop.index + 5} */
      {swap(w5, w6, bits)}
      {forward_butterfly(w5, w6, twiddles)}
% endfor
      /* Back to integers, and to natural order. */
      {to_integers(w5)}
      {to_integers(w6)}
% if scaled
      {take_transform_factor(w5)}
      {take_transform_factor(w6)}
% endif
% for bits in (32, 64, 128)
      {swap(w5, w6, bits)}
% endfor
      bn.sid   x5, 0(x3++)
      bn.sid   x6, 0(x3++)
      bn.mov   w5, w7
      bn.mov   w6, w8
    endloop
    bn.rshi  {seeds}, {seeds}, {seeds} >> 32
  endloop
  ret

{step("backward")}
/**
 * Layers 8 to 4 of the inverse NTT (FIPS 204, Algorithm 42).
 *
 * The inverse of a zeta is the negative of its mirror image in the same layer,
 * so this reads the forward tables backwards.
 *
 * Bounds: integers in [0, {headroom}) become unbiased fraction lanes, 16 times too
 * large. The noise of the sums doubles with each layer after the first.
 *
 * This routine runs in constant time. Coefficients are secret.
 *
 * @param[in]  x2: the polynomial, transformed in place
 * @param[in]  the registers of ntt_setup
 *
 * clobbered registers: x3, x4, w0 to w2, w5 to w9, w12 to w22, ACC
 * clobbered flag groups: FG0
 */
intt_inner:
  /* {expanders} = the constants of ntt_twiddles, and {seeds} = the seeds of layer 4 */
  bn.lid   {expanders.index}, {mem.expanders}(x0)
  bn.lid   {seeds.index}, {mem.layer4_seeds}(x0)
  /* w9 = {headroom} in every lane */
  bn.lid   x9, {mem.q_lanes}(x0)
  bn.rshi  w9, w9, {zero} >> {256 - headroom_bits}

  li       x4, {mem.pair_seeds + 15 * 32}
  addi     x3, x2, 0
  loopi    8
    loopi    2
      bn.mov   w5, w7
      bn.mov   w6, w8
      bn.lid   x0, 0(x4)
      addi     x4, x4, -32
      jal      x1, ntt_twiddles
      bn.lid   x7, 0(x3++)
      bn.lid   x8, 0(x3++)
% for bits in (128, 64, 32)
      {swap(w7, w8, bits)}
% endfor
      /* Layer 8, still on integers: (u + v)/2 and (v + {headroom} - u) zeta/2. */
      bn.add   w0, w8, w9
      bn.add   w8, w8, w7
      bn.sub   w0, w0, w7
      {split(w8)}
      {scale(w7, [one_half])}
      {split(w0)}
      {scale(w8, layer8|reverse|list)}
% for bits, twiddles in ((32, layer7), (64, layer6), (128, layer5))
      /* Layer {8 - loop.index} */
      {swap(w7, w8, bits)}
      {inverse_butterfly(w7, w8, twiddles|reverse|list)}
% endfor
    endloop
    bn.rshi  {seeds}, {seeds}, {seeds} >> 224
    {layer4_twiddle()}
    {inverse_butterfly(w5, w7, [layer4.limbs[0]])}
    {inverse_butterfly(w6, w8, [layer4.limbs[0]])}
    {store(group, -32 * group|length, x3)}
  endloop
  ret

{step("weights")}
/**
 * Expand the eight seeds in w0 into the twiddles of one pair of words.
 *
 * A seed times 1/q modulo 2^64 is the fraction of half a zeta, in limb 0. The
 * next zeta is that one times a square root of -1, which a 128-bit fraction
 * puts in limb 3. So the table takes 2 bytes a zeta instead of 8.
 *
 * clobbered registers: w1, w2, w12 to w19, ACC
 * clobbered flag groups: FG0
 */
ntt_twiddles:
  {split(w0)}
% for word, seed in zip(twiddle_words, limbs.limbs)
  % if loop.first
  /* {word.limbs[0]} = the twiddle of the seed {seed} */
  bn.mulqacc.wo.z {word}, {seed}, {q_inverse}, 0
  % else
  /* {word.limbs[0]}, {word.limbs[3]} = the twiddles of the seed {seed} */
  bn.mulqacc.z {seed}, {q_inverse}, 0
  bn.mulqacc   {seed}, {turn_low}, 128
  bn.mulqacc.wo {word}, {seed}, {turn_high}, 192
  % endif
% endfor
  ret
