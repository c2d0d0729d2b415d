% from "lanes/basics.inc" import zero
/*
 * A flagged block of eight elements.
 *
 * DMEM has two words for each element, and no tops. One more word follows, which
 * has the flag of element k in bit 255 - k. The routine that stores a block says
 * what its flags mean.
 */

{# Appends FG0.C to `flags`. #}
% macro push_flag(flags, first)
  % set earlier = zero if first else flags
  /* {flags} = {"" if first else "2 " ~ flags ~ " + "}FG0.C, the flag of this element */
  bn.addc  {flags}, {earlier}, {earlier}
% endmacro

{# Stores a block's flags, once all are pushed. x3 is the block's address. #}
% macro store_flags(flags, shape)
  /* The flags move to the upper end of {flags}, and follow the elements. */
  bn.rshi  {flags}, {flags}, {zero} >> {shape.block_size}
  bn.sid   {flags.index}, {shape.tops_offset}(x3)
% endmacro

{# Moves the next flag from `flags` to the C flag of `group`. #}
% macro pop_flag(flags, group)
  /* {group}.C = the next flag of {flags} */
  bn.add   {flags}, {flags}, {flags}, {group}
% endmacro
