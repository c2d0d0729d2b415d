/* What every image shares: a zero register, and ways to name a WDR. */

% set zero = "w4"

/**
 * bn.lid and bn.sid name a WDR through a GPR. From 5 up, xN holds N for that;
 * x0 names w0, and x2 to x4 are pointers.
 */
% macro indices(registers)
  % for n in registers
  li       x{n}, {n}
  % endfor
% endmacro

/* Moves the WDRs `registers` from or to DMEM at `offset`(`base`), `stride` bytes apart. */
% macro load(registers, offset, base="x0", stride=32)
  % for n in registers
  bn.lid   x{n}, {offset + stride * loop.index0}({base})
  % endfor
% endmacro

% macro store(registers, offset, base="x0", stride=32)
  % for n in registers
  bn.sid   x{n}, {offset + stride * loop.index0}({base})
  % endfor
% endmacro

/* Branches to mode_NAME for the mode in DMEM. Any other number is an illegal instruction. */
% macro dispatch(numbers, address)
  lw       x2, {address}(x0)
  % for name, number in numbers.items()
  li       x3, {number}
  beq      x2, x3, mode_{name}
  % endfor
  unimp
% endmacro
