/*
 * Registers.
 *
 * w4 is zero. bn.lid and bn.sid name a WDR through a GPR: x0 names w0, and from
 * x5 up a GPR that names a WDR holds its own number. x2 to x4 are pointers.
 *
 * In comments, w5..w7 stands for w5, w6 and w7, and [w6, w5, w7] lists WDRs that
 * are not in order. As an integer, the first is the least significant. The right
 * side of an equation reads the registers as they were before the code under it.
 */

% set zero = w4

{# Sets the GPRs that name these WDRs. #}
% macro indices(registers)
  /* These GPRs name the WDRs of the same numbers. */
  % for word in words(registers)
  li       {word.index}, {word.number}
  % endfor
% endmacro

{# Moves WDRs from or to DMEM at `offset`(`base`), `stride` bytes apart. #}
% macro load(registers, offset, base=x0, stride=32)
  % for word in words(registers)
  bn.lid   {word.index}, {offset + stride * loop.index0}({base})
  % endfor
% endmacro

% macro store(registers, offset, base=x0, stride=32)
  % for word in words(registers)
  bn.sid   {word.index}, {offset + stride * loop.index0}({base})
  % endfor
% endmacro

{# The same in a loop, for neighbouring WDRs at x3. These leave x3 past them, and clobber x4. #}
% macro load_stream(stream)
  /* {stream} = the stream at x3 */
  li       x4, {stream[0].number}
  loopi    {stream|length}
    bn.lid   x4++, 0(x3)
    addi     x3, x3, 32
  endloop
% endmacro

% macro store_stream(stream)
  /* The stream in {stream} goes to x3. */
  li       x4, {stream[0].number}
  loopi    {stream|length}
    bn.sid   x4++, 0(x3)
    addi     x3, x3, 32
  endloop
% endmacro

% macro move(to, source)
  /* {to} = {source} */
  % for y, x in zip(to, source, strict=true)
  bn.mov   {y}, {x}
  % endfor
% endmacro

{# For a loop whose body would otherwise end with another loop. #}
% macro end_outer_loop()
  /* Two loops may not end at the same instruction. */
  nop
% endmacro

{# Branches to mode_NAME for the mode at `address`. `numbers` comes from modes(). #}
% macro dispatch(numbers, address)
  /* Branch on the word `mode`. Any other number ends in an illegal instruction. */
  lw       x2, {address}(x0)
  % for name, number in numbers.items()
  li       x3, {number}
  beq      x2, x3, mode_{name}
  % endfor
  unimp
% endmacro
