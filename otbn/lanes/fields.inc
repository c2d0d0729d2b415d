% from "lanes/basics.inc" import end_outer_loop, load_stream, store_stream, zero
/*
 * Streams of packed fields.
 *
 * 256 fields of b bits, the first one least significant, fill exactly b words.
 * While they are read or written, those words stay in WDRs as one long integer,
 * the stream, which moves down past a fixed place. bn.rshi moves fields: it
 * shifts the low bits of one word into the top of another.
 *
 * A polynomial in rows is 16 words of 16-bit lanes. Lane g of word 8h + i holds
 * field 128h + 8g + i, so words i and 8 + i hold every eighth field from i on.
 */

% set _stream_words = span(w7, w19)

{# Every word but the last moves down, and takes bits from the next. The caller comments on it. #}
% macro _advance(stream, bits)
  % for word, above in zip(stream, stream.starting_at(1))
  bn.rshi  {word}, {above}, {word} >> {bits}
  % endfor
% endmacro

{# The lanes of w5 and w6 hold `count` fields each, of the same rows. Those rows go to x2. #}
% macro _store_rows(count, bits, mask)
  loopi    {count}
    /* The next row takes its even lanes from w5, and its odd ones from w6. */
    bn.and   w0, w6, {mask}
    bn.and   w1, w5, {mask}
    bn.or    w0, w1, w0 << 16
    bn.sid   x0, 0(x2++)
    bn.rshi  w5, {zero}, w5 >> {bits}
    bn.rshi  w6, {zero}, w6 >> {bits}
  endloop
% endmacro

{#
  Reads the stream at x3 into rows at x2, and leaves both pointing past their data. They may
  overlap. `mask` comes with 1 in every 32-bit lane. x5 and x6 hold their own numbers.

  Every 16 fields are cut into pieces that fit 32 bits. Each piece gathers in a word of its own.

  Clobbers x4, w0, w1, w5, w6, w20 to w27, `mask`, FG0, and `bits` words from w7 on.
#}
% macro unpack(bits, mask)
  {require(0 < bits <= _stream_words|length, "a field must have 1 to 13 bits")}
  % set stream = _stream_words.below(bits)
  % set whole_groups = 8 * bits <= 32
  % set for_even_lanes = words(w5) if whole_groups else words(w20, w22, w24, w26)
  % set for_odd_lanes = words(w6) if whole_groups else words(w21, w23, w25, w27)
  % set piece_fields = 8 // for_even_lanes|length
  /* {mask} = the low {bits} bits of every 32-bit lane */
  bn.rshi  w0, {mask}, {zero} >> {256 - bits}
  bn.sub   {mask}, w0, {mask}
  {load_stream(stream)}
  loopi    2
    loopi    8
      /* Pieces of {piece_fields} fields enter the top lanes of {for_even_lanes}, then of {for_odd_lanes}. */
  % for piece in words(for_even_lanes, for_odd_lanes)
    % if loop.first
      bn.rshi  {piece}, {stream[0]}, {piece} >> 32
    % else
      bn.rshi  w0, {zero}, {stream[0]} >> {loop.index0 * piece_fields * bits}
      bn.rshi  {piece}, w0, {piece} >> 32
    % endif
  % endfor
      /* The stream moves on by those 16 fields. */
      {_advance(words(stream, zero), 16 * bits)}
    endloop
  % if whole_groups
    {_store_rows(piece_fields, bits, mask)}
  % else
    li       x4, {for_even_lanes[0].number}
    loopi    {for_even_lanes|length}
      /* w5, w6 = the next two words of pieces */
      bn.movr  x5, x4++
      bn.movr  x6, x4++
      {_store_rows(piece_fields, bits, mask)}
      {end_outer_loop()}
    endloop
  % endif
    {end_outer_loop()}
  endloop
% endmacro

{#
  Writes 256 fields as a stream at x3. The body of the call runs 32 times, and leaves the next eight
  fields in the 32-bit lanes of `lanes`, with no other bit set.

  Clobbers x3, x4, w0, `lanes`, FG0, and `bits` words from w7 on.
#}
% macro pack(bits, lanes)
  {require(0 < bits <= _stream_words|length, "a field must have 1 to 13 bits")}
  % set stream = _stream_words.below(bits)
  % set burst = 4 if bits < 8 else 2
  loopi    {32 // burst}
    /* The stream in {stream} makes room for {8 * burst} fields. Its last word moves as they enter. */
    {_advance(stream, 8 * burst * bits)}
    loopi    {burst}
      {caller()}
      /* Each limb of {lanes} joins its two fields, and they enter the stream. */
      bn.rshi  w0, {zero}, {lanes} >> {32 - bits}
      bn.or    {lanes}, {lanes}, w0
  % for limb in lanes.limbs
    % if not loop.first
      bn.rshi  {lanes}, {zero}, {lanes} >> 64
    % endif
      bn.rshi  {stream[-1]}, {lanes}, {stream[-1]} >> {2 * bits}
  % endfor
    endloop
    {end_outer_loop()}
  endloop
  {store_stream(stream)}
% endmacro
