% from "lanes/basics.inc" import zero
/*
 * A stored block of eight elements.
 *
 * DMEM has two words for each element, and then one word of tops, with the top
 * of element k in lane 7 - k. Where a top may be negative, every lane of that
 * word also holds an offset, from the table top_offsets.
 */

{# The lowest bit of each element's lane in the word of tops. #}
% set top_position = range(256 - 32, -1, -32)

{# Moves the highest lane of `tops` to `top`. `advance` brings the next lane up in its place. #}
% macro take_top(top, tops, advance=true)
  /* {top} = the next top, from the highest lane of {tops} */
  bn.rshi  {top}, {zero}, {tops} >> {top_position[0]}
  % if advance
  {advance_tops(tops)}
  % endif
% endmacro

% macro advance_tops(tops)
  bn.rshi  {tops}, {tops}, {zero} >> {top_position[0]}
% endmacro
