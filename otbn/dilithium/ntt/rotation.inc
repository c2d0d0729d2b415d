/**
 * (first, second) = (a u + b v, b u - a v), in three multiplications:
 * b (u + v) is shared.
 *
 * u and v are pairs of limb words, and are destroyed. The limbs of `constants`
 * are b, a - b and -(a + b). Clobbers w0, ACC and FG0.
 */

% from "lanes/fraction.inc" import pack, scale_limbs

% macro rotate(first, second, u, v, constants)
  % set b, a_less_b, less_a_b = limbs([constants])[:3]
  % for x, y in zip(u, v)
  bn.add   w0, w{x}, w{y}
  {scale_limbs(0, 0, [b] * 4)}
  {scale_limbs(x, x, [a_less_b] * 4, fresh=false)}
  {scale_limbs(y, y, [less_a_b] * 4)}
  bn.add   w{y}, w{y}, w0
  % endfor
  {pack(first, *u)}
  {pack(second, *v)}
% endmacro
