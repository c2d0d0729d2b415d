% set plan = gen.mlkem.plan.plan_of(level)
% set k, blocks = level.k, gen.mlkem.plan.BLOCKS
/**
 * All the arithmetic and coding of ML-KEM-{256 * k} (FIPS 203). The word `mode` chooses:
 *
 *   secrets      vector = NTT(s), from the PRF's outputs in inputs; poly = that, encoded
 *   error        spare = NTT(e), from one output in inputs
 *   key          poly = a polynomial of t, encoded, from that and a row of A in poly
 *   randomness   vector = NTT(y)/128, from the PRF's outputs in inputs
 *   u            poly = a polynomial of u, encoded, from a column of A in poly and e1 in side
 *   v            poly = v, encoded, from t in poly, and e2 and the message in side
 *   ciphertext   vector = NTT(u)/128, from the encoded u in inputs
 *   message      poly = m, from s in poly and the encoded v in side
 *
% if plan.row_head
 * A whole row does not fit beside the vector, so each takes two runs. The first, its head,
 * has the row's first blocks in poly:
 *
 *   key_head     {plan.key_head} blocks for key, which then takes the rest in poly
 *   u_head       {plan.row_head} blocks for u, which then takes the rest after their results
 *   packed_head  the same, for v and for message
 *
% endif
 * The vector stays for the runs that follow. An input may run on from its buffer into the
 * next. The routines' headers give the layouts.
 *
 * Key generation needs only the code before end_of_keygen, and encryption only that before
 * end_of_encryption, so the host need not load the rest.
 *
 * Every mode runs in constant time. Only `mode` is public.
 */
% set mem = memory(tables=plan.tables, host=dict(mode=4, **plan.buffers), work=plan.vector_bytes,
                   aliases=dict(vector="work"))
% set heads = ["key_head", "u_head", "packed_head"] if plan.row_head else []
% from "lanes/basics.inc" import dispatch

{# Blocks `first` to `end` of a row, whose input is at `place`. #}
% macro select(first, end, place)
  /* Blocks {first} to {end - 1} of the row. */
  li       x15, {first}
  li       x16, {end - first}
  li       x17, {place}
% endmacro

% macro select_rest()
  {select(plan.row_head, blocks, mem.poly + plan.row_head * gen.mlkem.plan.BLOCK_BYTES)}
% endmacro

{# `count` outputs of the PRF become narrow polynomials from `place` on. #}
% macro transform(count, place, factors)
  /* The count, the last input, the place of its result, and the first factors. */
  li       x16, {count}
  li       x17, {mem.inputs + (count - 1) * 64 * level.eta}
  li       x18, {place + (count - 1) * gen.mlkem.plan.NARROW_BYTES}
  li       x19, {factors}
  jal      x1, transform_noise
% endmacro

% macro encode(count, place)
  /* poly = the encoding of the narrow {"polynomial" if count == 1 else "polynomials"} at DMEM {place} */
  li       x16, {count}
  li       x17, {place}
  jal      x1, encode_key
% endmacro

.section .text.start
  jal      x1, setup
  {dispatch(modes("u", "key", "error", "v", "randomness", "secrets", "message", "ciphertext", *heads), mem.mode)}

mode_secrets:
  {transform(k, mem.vector, mem.key_factors)}
  {encode(k, mem.vector)}
  ecall

mode_error:
  {transform(1, mem.spare, mem.key_factors)}
  ecall

% if plan.key_head
mode_key_head:
  {select(0, plan.key_head, mem.poly)}
  jal      x1, multiply_row
  jal      x1, add_to_error
  ecall

% endif
mode_key:
  {select(plan.key_head, blocks, mem.poly)}
  jal      x1, multiply_row
  jal      x1, add_to_error
  {encode(1, mem.spare)}
  ecall

% include "mlkem/setup.s" with mem
% include "mlkem/noise.s" with level, mem
% include "mlkem/forward.s" with mem
% include "mlkem/twiddles.s"
% include "mlkem/row.s" with level, mem
% include "mlkem/key_row.s" with mem
% include "mlkem/encode.s" with mem
end_of_keygen:

{step("setup")}
mode_randomness:
  {transform(k, mem.vector, mem.scaled_factors)}
  ecall

% if plan.row_head
mode_packed_head:
  {select(0, plan.row_head, mem.poly)}
  jal      x1, decode_row
mode_u_head:
  {select(0, plan.row_head, mem.poly)}
  jal      x1, multiply_row
  ecall

% endif
mode_u:
  {select_rest()}
  jal      x1, multiply_row
  jal      x1, compress_u
  ecall

mode_v:
  {select_rest()}
  jal      x1, decode_row
  jal      x1, multiply_row
  jal      x1, compress_v
  ecall

% include "mlkem/decode.s" with level
% include "mlkem/inverse.s" with mem
% include "mlkem/compress.s" with name="u", rounding=plan.u, offset_limb=0, with_message=false, mem
% include "mlkem/compress.s" with name="v", rounding=plan.v, offset_limb=1, with_message=true, mem
end_of_encryption:

{step("setup")}
mode_ciphertext:
  jal      x1, transform_ciphertext
  ecall

mode_message:
  {select_rest()}
  jal      x1, decode_row
  jal      x1, multiply_row
  jal      x1, recover_message
  ecall

% include "mlkem/ciphertext.s" with level, mem
% include "mlkem/message.s" with level, mem
{mem}
