% from "lanes/basics.inc" import load, store, zero
% from "lanes/fraction.inc" import even_lanes, forward_butterfly, inverse_butterfly, scale, split
% from "lanes/fraction.inc" import to_integers
% from "lanes/transpose.inc" import swap
% set expanders, seeds, layer4 = "w22", "w21", "w20"
% set q_inverse, one_half, turn_low, turn_high = limbs([22])
{# The twiddle of each lane in layers 5 to 8, as ntt_twiddles leaves them. #}
% set layer5 = ["w12.0"] * 8
% set layer6 = ["w13.0"] * 4 + ["w13.3"] * 4
% set layer7 = ["w14.0", "w14.0", "w14.3", "w14.3", "w15.0", "w15.0", "w15.3", "w15.3"]
% set layer8 = ["w16.0", "w16.3", "w17.0", "w17.3", "w18.0", "w18.3", "w19.0", "w19.3"]
{step("forward")}
/**
 * Layers 4 to 8 of the NTT (FIPS 204, Algorithm 41).
 *
 * Layers 4 and 5 pair whole words. Layers 6 to 8 pair lanes of one word, so two
 * words first swap halves, quarters, then lanes, to bring partners opposite.
 *
 * Bounds: biased fraction lanes become integers in [0, q), in the standard's
 * order. Each layer adds at most 3 to the noise.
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
  bn.lid   x22, {mem.expanders}(x0)
  bn.lid   x21, {mem.layer4_seeds}(x0)
  li       x4, {mem.pair_seeds}
  addi     x3, x2, 0
  loopi    8
    {load([5, 6, 7, 8], 0, "x3")}
    bn.and   {layer4}, {even_lanes}, {seeds}
    bn.mulqacc.wo.z {layer4}, {layer4}.0, {q_inverse}, 0
    {forward_butterfly(5, 7, [layer4 ~ ".0"] * 8)}
    {forward_butterfly(6, 8, [layer4 ~ ".0"] * 8)}
    loopi    2
      bn.lid   x0, 0(x4++)
      jal      x1, ntt_twiddles
      {forward_butterfly(5, 6, layer5)}
% for bits, twiddles in ((128, layer6), (64, layer7), (32, layer8))
      /* Layer {loop.index + 5} */
      {swap(5, 6, bits)}
      {forward_butterfly(5, 6, twiddles)}
% endfor
      /* Back to integers, and to natural order. */
      {to_integers(5)}
      {to_integers(6)}
% for bits in (32, 64, 128)
      {swap(5, 6, bits)}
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
 * Bounds: integers in [0, 16q) become unbiased fraction lanes, 16 times too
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
  bn.lid   x22, {mem.expanders}(x0)
  bn.lid   x21, {mem.layer4_seeds}(x0)
  bn.lid   x9, {mem.q_lanes}(x0)
  bn.rshi  w9, w9, {zero} >> {256 - gen.dilithium.ntt.HEADROOM_BITS}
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
      {swap(7, 8, bits)}
% endfor
      /* Layer 8, still on integers: (u + v)/2 and (v + 16q - u) zeta/2. */
      bn.add   w0, w8, w9
      bn.add   w8, w8, w7
      bn.sub   w0, w0, w7
      {split(8)}
      {scale(7, [one_half] * 8)}
      {split(0)}
      {scale(8, layer8[::-1])}
% for bits, twiddles in ((32, layer7), (64, layer6), (128, layer5))
      /* Layer {8 - loop.index} */
      {swap(7, 8, bits)}
      {inverse_butterfly(7, 8, twiddles[::-1])}
% endfor
    endloop
    /* Layer 4 */
    bn.rshi  {seeds}, {seeds}, {seeds} >> 224
    bn.and   {layer4}, {even_lanes}, {seeds}
    bn.mulqacc.wo.z {layer4}, {layer4}.0, {q_inverse}, 0
    {inverse_butterfly(5, 7, [layer4 ~ ".0"] * 8)}
    {inverse_butterfly(6, 8, [layer4 ~ ".0"] * 8)}
    {store([5, 6, 7, 8], -128, "x3")}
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
  {split(0)}
  bn.mulqacc.wo.z w12, w1.0, {q_inverse}, 0
% for lane in range(1, 8)
  % set seed = "w" ~ (1 + lane % 2) ~ "." ~ lane // 2
  bn.mulqacc.z {seed}, {q_inverse}, 0
  bn.mulqacc   {seed}, {turn_low}, 128
  bn.mulqacc.wo w{12 + lane}, {seed}, {turn_high}, 192
% endfor
  ret
