% takes ring
% from "dilithium/fraction.inc" import pack, scale_limbs with ring
/*
 * Rotations: (a u + b v, b u - a v), for constants a and b.
 *
 * The two results share b (u + v), and add (a - b) u and -(a + b) v to it. So a
 * rotation takes three multiplications, and a word of constants has b, a - b and
 * -(a + b) in its first three limbs.
 */

{# u and v are spread words, and are destroyed. Clobbers w0, ACC and FG0. #}
% macro rotate(first, second, u, v, constants)
  % set b, a_less_b, less_a_b, _ = constants.limbs
  % set shared = w0
  /* ({first}, {second}) = the rotation of {u} and {v} by {constants} */
  % for x, y in ((u.even, v.even), (u.odd, v.odd))
  /* ({x}, {y}) = (a {x} + b {y}, b {x} - a {y}) */
  bn.add   {shared}, {x}, {y}
  {scale_limbs(shared, [b] * 4)}
  {scale_limbs(x, [a_less_b] * 4, fresh=false)}
  {scale_limbs(y, [less_a_b] * 4)}
  bn.add   {y}, {y}, {shared}
  % endfor
  {pack(first, u)}
  {pack(second, v)}
% endmacro
