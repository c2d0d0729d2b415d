/*
 * Schoolbook products of unsigned integers.
 *
 * A limb is a 64-bit quarter of a word. Column k of a product is the sum of
 * a_i b_(k-i) over the limbs of the operands, and gathers in ACC. Each pair of
 * columns shifts half a word of the result out of ACC, so a result word may be an
 * operand word that no later column reads.
 */

{# y = a b, for any operands that have .limbs. Clobbers ACC and FG0. #}
% macro product(y, a, b)
  % set last = a.limbs|length + b.limbs|length - 2
  /* {y} = {a} * {b} */
  % for column in range(last + 1)
    % set word, shift = y[column // 4], column % 2 * 64
    % set half = "L" if column % 4 < 2 else "U"
    % if column % 4 == 0 and column == last
  /* Column {column} makes {word}. */
    % elif column % 4 == 0
  /* Columns {column} to {[column + 3, last]|min} make {word}. */
    % endif
    % for i in range(a.limbs|length) if 0 <= column - i < b.limbs|length
      % set a_limb, b_limb = a.limbs[i], b.limbs[column - i]
      % if column == 0
  bn.mulqacc.z {a_limb}, {b_limb}, {shift}
      % elif column == last and column % 4 == 0
  bn.mulqacc.wo {word}, {a_limb}, {b_limb}, {shift}
      % elif loop.last and (column is odd or column == last)
  bn.mulqacc.so {word}.{half}, {a_limb}, {b_limb}, {shift}
      % else
  bn.mulqacc   {a_limb}, {b_limb}, {shift}
      % endif
    % endfor
  % endfor
  % if last % 4 == 3
  /* What the last column carried makes {y[-1]}. */
  bn.wsrr  {y[-1]}, ACC
  % endif
% endmacro

{# y = x times one limb, modulo 2^256. Clobbers ACC and FG0. The caller comments on it. #}
% macro times_limb(y, x, limb)
  bn.mulqacc.z {x.limbs[0]}, {limb}, 0
  bn.mulqacc   {x.limbs[1]}, {limb}, 64
  bn.mulqacc   {x.limbs[2]}, {limb}, 128
  bn.mulqacc.wo {y}, {x.limbs[3]}, {limb}, 192
% endmacro
