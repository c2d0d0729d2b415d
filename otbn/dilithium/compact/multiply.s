{# gen/dilithium/compact.py checks the noise. #}
% takes ring, mem
% from "lanes/basics.inc" import zero
% from "dilithium/fraction.inc" import bias, limbs, scale, split, to_integers with ring
% from "dilithium/compact/registers.inc" import q_inverse, queue, v
% set fractions = span(w10, w13)
{step("multiply")}
/**
 * Multiply the eight lanes of {v} by eight factors, modulo q.
 *
 * A factor z is given as -2^64 z mod q, which 1/q modulo 2^64 turns into the
 * 64-bit fraction of z. Each of the three entries falls into the next:
 *
 *   multiply_by_next   fills w0 with the next constant of the queue
 *   multiply           takes its factors from w0, which it keeps
 *   multiply_again     uses the factors of the last call
 *
 * Bounds: integers in [0, 256q) become integers in [0, q).
 *
 * These routines run in constant time. Coefficients are secret.
 *
 * @param[in]  the registers of compact_setup
 *
 * clobbered registers: w0 to w2, w6, w7, w10 to w13, ACC
 * clobbered flag groups: FG0
 */
multiply_by_next:
  loopi    8
    bn.rshi  w0, {queue}, w0 >> 32
  endloop
  bn.rshi  {queue}, {zero}, {queue} >> 32
multiply:
  {split(w0)}
  /* {fractions} = two fractions a word, since each product spills into the next limb */
% for word, even, odd in zip(fractions, limbs.even.limbs, limbs.odd.limbs)
  bn.mulqacc.z {even}, {q_inverse}, 0
  bn.mulqacc.wo {word}, {odd}, {q_inverse}, 128
% endfor
multiply_again:
  {split(v)}
  {scale(v, fractions.limbs[::2])}
  bn.add   {v}, {v}, {bias}
  {to_integers(v)}
  ret

/**
 * Multiply the first words of poly_a by the next constant of the queue.
 *
 * Bounds: integers in [0, 256q) become integers in [0, q).
 *
 * This routine runs in constant time. Coefficients are secret.
 *
 * @param[in]  x3: how many words
 * @param[in]  the registers of compact_setup
 *
 * clobbered registers: x2, w0 to w2, w6, w7, w10 to w13, ACC
 * clobbered flag groups: FG0
 */
scale_words:
  jal      x1, multiply_by_next
  li       x2, {mem.poly_a}
  loop     x3
    bn.lid   {v.index}, 0(x2)
    jal      x1, multiply_again
    bn.sid   {v.index}, 0(x2++)
  endloop
  ret
