/**
 * Schoolbook product of two unsigned integers, column by column.
 *
 * `a` and `b` list their 64-bit limbs, and `words` the WDRs for the result,
 * least significant first. Each pair of columns shifts half a word out of ACC,
 * so a result word may be an operand word that no later column reads.
 *
 * Clobbers ACC and FG0.
 */
% macro product(words, a, b)
  % set last = a|length + b|length - 2
  % for column in range(last + 1)
    % set word = "w" ~ words[column // 4]
    % for i in range(a|length) if 0 <= column - i < b|length
      % set operands = a[i] ~ ", " ~ b[column - i] ~ ", " ~ column % 2 * 64
      % if column == 0
  bn.mulqacc.z {operands}
      % elif column == last and column % 4 == 0
  bn.mulqacc.wo {word}, {operands}
      % elif loop.last and (column is odd or column == last)
  bn.mulqacc.so {word}.{"LU"[column // 2 % 2]}, {operands}
      % else
  bn.mulqacc   {operands}
      % endif
    % endfor
  % endfor
  % if last % 4 == 3
  bn.wsrr  w{words[-1]}, ACC
  % endif
% endmacro
