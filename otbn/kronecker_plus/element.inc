/**
 * Elements modulo M = 2^N + 1.
 *
 * An element is a list of WDRs: N/256 unsigned words, then a small signed top
 * word of weight 2^N. It is never reduced fully, so the residue 2^N needs no
 * special case. 2 has order 2N, and I = 2^(N/2) is a square root of -1.
 * gen/element.py bounds every top.
 *
 * w5 to w31 are cut into slots of one element each: nine for N = 512, three
 * for N = 2048. w3 is all ones, w4 is zero, and w0 takes a top's sign.
 */

% from "lanes/basics.inc" import zero
% set ones, sign = "w3", "w0"
% set narrow = range(5, 32)|batch(3)|list
{# The WDRs that the routines for t = 32 load or store: no top but these three. #}
% set named = range(5, 31)|reject("in", narrow[2:7]|map("last")|list)|list
% set wide = range(5, 32)|batch(9)|list

/* Sets w3 and w4. */
% macro constants()
  bn.xor   {zero}, {zero}, {zero}
  bn.not   {ones}, {zero}
% endmacro

/* y = a + b, word by word. 4, the zero register, pads a shorter operand. */
% macro add(y, a, b)
  % for k in range(y|length)
  bn.{"addc" if k else "add "}  w{y[k]}, w{(a + [4] * 9)[k]}, w{(b + [4] * 9)[k]}
  % endfor
% endmacro

% macro subtract(y, a, b)
  % for k in range(y|length)
  bn.{"subb" if k else "sub "}  w{y[k]}, w{(a + [4] * 9)[k]}, w{(b + [4] * 9)[k]}
  % endfor
% endmacro

/**
 * (sum, difference) = (a + b, a - b). One result may replace an operand; the
 * other needs a free slot. FG0.M is left with the sum's sign, FG1.M with the
 * difference's.
 */
% macro butterfly(sum, difference, a, b)
  % for k in range(a|length)
    % if difference[0] not in a + b
  bn.{"subb" if k else "sub "}  w{difference[k]}, w{a[k]}, w{b[k]}, FG1
    % endif
  bn.{"addc" if k else "add "}  w{sum[k]}, w{a[k]}, w{b[k]}
    % if difference[0] in a + b
  bn.{"subb" if k else "sub "}  w{difference[k]}, w{a[k]}, w{b[k]}, FG1
    % endif
  % endfor
% endmacro

/* x = x 2^bits as an integer, for bits below 256. The top word must have the room. */
% macro widen(x, bits)
  % for k in range(x|length)|reverse if bits
  bn.rshi  w{x[k]}, w{x[k]}, {"w" ~ x[k - 1] if k else zero} >> {256 - bits}
  % endfor
% endmacro

/**
 * y = x 2^exponent, with a top in [-2, 1]: the bits that stay below 2^N, less
 * those that pass it. x is destroyed. y may be x if no whole word moves.
 *
 * `signed` names the flag group whose M holds the sign of x. With "top" the
 * sign is read from x, and with false x is known not to be negative.
 */
% macro shift(y, x, exponent, signed)
  % set words = x|length - 1
  % set moved = exponent // 256 % words
  % if signed == "top"
  bn.cmp   w{x[-1]}, {zero}
  % endif
  % if signed
  bn.sel   {sign}, {ones}, {zero}, {"FG0" if signed == "top" else signed}.M
  % endif
  {widen(x, exponent % 256)}
  % for k in range(words + 1)
    % set below = "w" ~ x[k - moved] if moved <= k < words else zero
    % set past = "w" ~ x[words - moved + k] if k <= moved else sign if signed else zero
    % if exponent // (256 * words) % 2 == 0
  bn.{"subb" if k else "sub "}  w{y[k]}, {below}, {past}
    % else
  bn.{"subb" if k else "sub "}  w{y[k]}, {past}, {below}
    % endif
  % endfor
% endmacro

/**
 * x = -I x, for the difference of the last butterfly. With x = low + I high,
 * that is high - I low, so the halves only change places: afterwards the
 * element's words are the upper half, the lower half, and the top.
 */
% macro quarter_turn(x)
  % set low = x[:x|length // 2]
  bn.sel   {sign}, {ones}, {zero}, FG1.M
  {subtract(low + x[-1:], x[-1:] + [0] * low|length, low)}
% endmacro
