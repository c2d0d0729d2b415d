% takes level, mem
% from "lanes/transpose.inc" import swap
% from "mlkem/decompress.inc" import decompress_constants, decompress_pair, unpack_pairs
% from "mlkem/layers.inc" import first_constants, first_layers
% set k, d = level.k, level.du
{step("snort")}
/**
 * vector = NTT(u)/128, for the u of a ciphertext (FIPS 203, Algorithm 15).
 *
 * inputs holds the {k} polynomials of u, each in {d} words with a stream in each lane. The
 * last is taken first, so that no result covers an input that is still to be read.
 *
 * Bounds: the inputs may hold any bits. The results are narrow, and in [0, q).
 *
 * This routine runs in constant time.
 *
 * @param[out] dmem[poly]: destroyed
 *
 * clobbered registers: x2 to x4, x17 to x19, w0 to w3, w5 to w23, ACC
 * clobbered flag groups: FG0
 */
transform_ciphertext:
% for j in range(1, k)
  {require(mem.inputs + 32 * d * j <= mem.vector + 512 * j, "a result would cover an input")}
% endfor
  li       x17, {mem.inputs + 32 * d * (k - 1)}
  li       x18, {mem.vector + 512 * (k - 1)}
  li       x19, {mem.scaled_factors}
  {first_constants(x19, mem)}
  {decompress_constants(d)}
  loopi    {k}
    addi     x3, x17, 0
    li       x2, {mem.poly}
    {unpack_pairs(d)}
    li       x2, {mem.poly}
    loopi    16
      bn.lid   x6, 0(x2)
      {decompress_pair(w5, w6, d)}
      {swap(w5, w6, 32)}
      {first_layers(w5, w6)}
      bn.sid   x6, 512(x2)
      bn.sid   x5, 0(x2++)
    endloop
    jal      x1, finish_forward
    addi     x17, x17, {0 - 32 * d}
  endloop
  ret
