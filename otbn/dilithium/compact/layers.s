{# `zetas` is as for make_zetas. gen/dilithium/compact.py checks that no lane overflows. #}
% takes ring, mem, zetas
% from "lanes/basics.inc" import zero
% from "lanes/transpose.inc" import swap
% from "dilithium/compact/registers.inc" import q_lanes, u, v
% set layers = gen.dilithium.compact.LAYERS
% set size, half = ring.poly_bytes, ring.poly_bytes // 2
{require(mem.work == mem.poly_a + size, "the second buffer must follow poly_a")}
{step("forward")}
/**
 * The NTT of poly_a (FIPS 204, Algorithm 41), with one loop for all its layers.
 *
 * Every layer pairs coefficients i and i + 128, and writes the results to places
 * 2i and 2i + 1 of the other of two buffers. That rotates the eight bits of a
 * place, so eight layers restore the standard's order. Pair i takes the layer's
 * zeta number i, modulo how many the layer has.
 *
 * Bounds: each layer adds at most q, so integers in [0, 64q) end in [0, 72q).
 *
 * This routine runs in constant time. Coefficients are secret.
 *
 * @param[in]  the registers of compact_setup, and the table of make_zetas
 *
 * clobbered registers: x2 to x4, x8, x9, w0 to w2, w5 to w7, w10 to w13, ACC
 * clobbered flag groups: FG0
 */
forward_layers:
  /* x2 and x3 count from poly_a. The layer's zetas start at x8, and take x9 + 1 bytes. */
  li       x2, 0
  li       x8, -64
  li       x9, 3
  loopi    {layers}
    xori     x3, x2, {size}
    loopi    16
      and      x4, x2, x9
      add      x4, x4, x8
      bn.lid   x0, {zetas}(x4)
      /* ({u}, {v}) = ({u} + zeta {v}, {u} + q - zeta {v}) */
      bn.lid   {v.index}, {mem.poly_a + half}(x2)
      bn.lid   {u.index}, {mem.poly_a}(x2++)
      jal      x1, multiply
      bn.add   w0, {u}, {q_lanes}
      bn.add   {u}, {u}, {v}
      bn.sub   {v}, w0, {v}
% for bits in (32, 64, 128)
      {swap(u, v, bits)}
% endfor
      bn.sid   {u.index}, {mem.poly_a}(x3++)
      bn.sid   {v.index}, {mem.poly_a}(x3++)
    endloop
    /* The next layer starts on the other buffer, and has twice the zetas. */
    xori     x2, x2, {size + half}
    addi     x8, x4, 32
    slli     x9, x9, 1
    ori      x9, x9, 1
  endloop
  ret

{step("backward")}
/**
 * 256 times the inverse NTT of poly_a (FIPS 204, Algorithm 42).
 *
 * This is forward_layers backwards: coefficients 2i and 2i + 1 go to places i
 * and i + 128.
 *
 * Bounds: sums double with each layer, so integers in [0, q) end in [0, 256q).
 * The upper half of the result is in [0, q).
 *
 * This routine runs in constant time. Coefficients are secret.
 *
 * @param[in]  the registers of compact_setup, and the inverse table of make_zetas
 *
 * clobbered registers: x2 to x4, x8, x9, w0 to w2, w5 to w7, w9 to w13, ACC
 * clobbered flag groups: FG0
 */
inverse_layers:
  /* {q_lanes} = {2 ** (layers - 1)}q in every lane, which no operand reaches */
  bn.rshi  {q_lanes}, {q_lanes}, {zero} >> {256 - (layers - 1)}
  /* x2 and x3 count from poly_a. The layer's zetas end at x8, and take -x9 bytes. */
  li       x2, {size}
  li       x8, 1024
  li       x9, -512
  loopi    {layers}
    xori     x3, x2, {size}
    loopi    16
      bn.lid   {u.index}, {mem.poly_a}(x3++)
      bn.lid   {v.index}, {mem.poly_a}(x3++)
% for bits in (128, 64, 32)
      {swap(u, v, bits)}
% endfor
      /* ({u}, {v}) = ({u} + {v}, ({u} + {q_lanes} - {v})/zeta) */
      bn.add   w0, {u}, {q_lanes}
      bn.add   {u}, {u}, {v}
      bn.sub   {v}, w0, {v}
      or       x4, x2, x9
      add      x4, x4, x8
      bn.lid   x0, {zetas}(x4)
      jal      x1, multiply
      bn.sid   {v.index}, {mem.poly_a + half}(x2)
      bn.sid   {u.index}, {mem.poly_a}(x2++)
    endloop
    /* The next layer ends on the other buffer, and has half the zetas, but at least a word. */
    xori     x2, x2, {size + half}
    add      x8, x8, x9
    srai     x9, x9, 1
    andi     x9, x9, -32
  endloop
  ret
