{# `zetas` is the address of the table's word 0. #}
% takes zetas
% from "lanes/basics.inc" import zero
% from "dilithium/compact/registers.inc" import u, v
{step("weights")}
/**
 * Compute the table of zetas (FIPS 204, Appendix B), or of their inverses.
 *
 * Word m, from 1 to 31, holds zetas 8m to 8m + 7. Those are the first eight times
 * the root to the power n, where n is m with its five bits reversed. Layers 1 to 3
 * have fewer than eight zetas, which are repeated to fill words -2 to 0.
 *
 * This routine runs in constant time, and handles no secret.
 *
 * @param[in]  {u}: the first eight zetas, as multiply takes its factors
 * @param[in]  the registers of compact_setup, with the root next in the queue
 *
 * clobbered registers: x2 to x4, w0 to w2, w6, w7, w10 to w13, ACC
 * clobbered flag groups: FG0
 */
make_zetas:
% for count in (1, 2, 4)
  /* Layer {loop.index} has the lanes of {u} from {count} up to {2 * count}. */
  bn.rshi  w1, {zero}, {u} >> {32 * count}
  loopi    {8 // count}
    bn.rshi  w0, w1, w0 >> {32 * count}
  endloop
  bn.sid   x0, {zetas - 32 * loop.revindex0}(x0)
% endfor
  /* The first product only sets the factors. */
  jal      x1, multiply_by_next
  bn.mov   {v}, {u}
  li       x2, 0
  loopi    31
    /* x2 = 32m for the next n. The carry of this count, in x3, runs from the top bit down. */
    li       x3, 512
    loopi    5
      and      x4, x2, x3
      xor      x2, x2, x3
      srli     x3, x4, 1
    endloop
    jal      x1, multiply_again
    bn.sid   {v.index}, {zetas}(x2)
  endloop
  ret
