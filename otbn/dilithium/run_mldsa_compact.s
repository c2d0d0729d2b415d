/**
 * ML-DSA's transforms in little code, for firmware that is short of flash. The
 * word `mode` chooses:
 *
 *   ntt    poly_a = NTT(poly_a), from [0, 64q) to [0, q), and then times 5
 *   intt   poly_a = the inverse NTT of poly_a, from [0, 64q) to [0, q)
 *
 * The queue of constants has q, then the root of unity and 1 for ntt, and then the
 * root's inverse, 1/256 and 1 for intt. A run keeps nothing for the next.
 *
 * Both modes run in constant time. Only `mode` is public.
 */
{# `work` has the second buffer of the layers, then words -2 to 31 of the zetas. #}
% set mem = memory(tables=gen.dilithium.compact.tables(ring),
                   host=dict(mode=4, poly_a=ring.poly_bytes), work=ring.poly_bytes + 34 * 32)
% set zetas = mem.work + ring.poly_bytes + 2 * 32
% from "lanes/basics.inc" import dispatch, zero
% from "dilithium/fraction.inc" import take_transform_factor with ring
% from "dilithium/compact/registers.inc" import queue, u, v

.section .text.start
  {dispatch(modes("ntt", "intt"), mem.mode)}

mode_ntt:
  jal      x1, compact_setup
  bn.lid   {u.index}, {mem.forward_zetas}(x0)
  jal      x1, make_zetas
  jal      x1, forward_layers
  /* Multiplying by 1 reduces the results. */
  jal      x1, multiply_by_next
  li       x2, {mem.poly_a}
  loopi    32
    bn.lid   {v.index}, 0(x2)
    jal      x1, multiply_again
    {take_transform_factor(v)}
    bn.sid   {v.index}, 0(x2++)
  endloop
  ecall

mode_intt:
  jal      x1, compact_setup
  bn.rshi  {queue}, {zero}, {queue} >> 64
  bn.lid   {u.index}, {mem.inverse_zetas}(x0)
  jal      x1, make_zetas
  /* Dividing by 256 first reduces the input. Only the lower half needs reducing afterwards. */
  li       x3, 32
  jal      x1, scale_words
  jal      x1, inverse_layers
  li       x3, 16
  jal      x1, scale_words
  ecall

% include "dilithium/compact/setup.s" with ring, mem
% include "dilithium/compact/zetas.s" with zetas
% include "dilithium/compact/layers.s" with ring, mem, zetas
% include "dilithium/compact/multiply.s" with ring, mem
{mem}
