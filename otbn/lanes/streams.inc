% from "lanes/basics.inc" import zero
/*
 * A stream of packed fields in every lane.
 *
 * A lane has 32 or 64 bits. Lane l of word i holds part i of stream l, so that one
 * shift moves a field in all the streams at once. A period is the fewest fields that
 * fill whole lanes, and its words stay in WDRs while they are read or written.
 *
 * A field that straddles two words is cut by a mask of the low bits of every lane.
 * Any mask will do that is at least as wide as the field's part in the second word,
 * and ends below its part in the first.
 */

{#
  `form` is a value of gen.lanes.Streams, `stream` has the words of one period, and `masks` has the
  masks that the caller holds, by their widths. Both macros clobber w1 and FG0.
#}

{# y = field i of each stream, in the low bits of its lane. The bits above it are not cleared. #}
% macro take_field(y, stream, i, form, masks)
  % set word, start = form.place(i)
  /* {y} = field {i} of the streams in {stream}, under other bits */
  % if form.straddles(i)
    % set mask = masks[form.cutting_mask(i, masks)]
  bn.and   w1, {stream[word]}, {mask}
  bn.xor   w1, w1, {stream[word]}
  bn.rshi  {y}, {zero}, w1 >> {start}
  bn.and   w1, {stream[word + 1]}, {mask}
  bn.rshi  w1, w1, {zero} >> {256 - (form.lane - start)}
  bn.or    {y}, {y}, w1
  % else
  bn.rshi  {y}, {zero}, {stream[word]} >> {start}
  % endif
% endmacro

{# x has a field in the low bits of each lane, and no other bit set. Fields enter in order. #}
% macro put_field(stream, i, x, form, masks)
  % set word, start = form.place(i)
  /* {x} becomes field {i} of the streams in {stream}. */
  % if start == 0
  bn.mov   {stream[word]}, {x}
  % elif start % 8 == 0
  bn.add   {stream[word]}, {stream[word]}, {x} << {start}
  % else
  bn.rshi  w1, {x}, {zero} >> {256 - start}
  bn.add   {stream[word]}, {stream[word]}, w1
  % endif
  % if form.straddles(i)
  /* What ran over into the next lane belongs in the next word. */
  bn.rshi  w1, {zero}, {x} >> {form.lane - start}
  bn.and   {stream[word + 1]}, w1, {masks[form.cutting_mask(i, masks)]}
  bn.sub   {stream[word]}, {stream[word]}, {stream[word + 1]} << {form.lane}
  % endif
% endmacro
