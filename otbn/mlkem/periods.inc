% from "lanes/basics.inc" import end_outer_loop, load_stream, store_stream
% from "lanes/streams.inc" import put_field, take_field
/*
 * Whole polynomials, between their packed form and a field in each lane.
 *
 * Packed, a polynomial in order has a stream in each lane: the standard's encoding
 * of that lane's segment. A field here is two or four neighbouring coefficients.
 */

% set _stream_words = span(w5, w15)

{#
  `count` fields, from the streams at x3 to a word each at x2, or back. Both pointers end past their
  data. A period is read whole before any of it is written. `masks` is as for take_field.

  These clobber x4, w0, w1, FG0, and a period's words from w5 on.
#}
% macro unpack_fields(count, bits, masks)
  % set form = gen.lanes.Streams(bits)
  % set stream = _stream_words.below(form.words)
  loopi    {count // form.fields}
    {load_stream(stream)}
  % for i in range(form.fields)
    {take_field(w0, stream, i, form, masks)}
    bn.sid   x0, 0(x2++)
  % endfor
  endloop
% endmacro

% macro pack_fields(count, bits, masks)
  % set form = gen.lanes.Streams(bits)
  % set stream = _stream_words.below(form.words)
  loopi    {count // form.fields}
  % for i in range(form.fields)
    bn.lid   x0, 0(x2++)
    {put_field(stream, i, w0, form, masks)}
  % endfor
    {store_stream(stream)}
    {end_outer_loop()}
  endloop
% endmacro
