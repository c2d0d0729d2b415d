{# kronecker_plus/sneeze.inc says what a reduction provides. #}
% takes shape, reduction
% from "lanes/basics.inc" import load
% from "kronecker_plus/sneeze.inc" import coefficients, reduce_lane, rows
{step("sneeze")}
/**
 * Step 7 for t = 8: the rows become coefficients in [0, q), in natural order.
 *
 * This routine runs in constant time. Coefficients are secret.
 *
 * @param[in]  x2: the {shape.t} biased rows, in the places of the blocks' elements
 * @param[in]  x3: {4 * shape.n} bytes for the result, apart from the rows
 * @param[in]  w4: zero; x5 to x31: their own numbers
 *
 * clobbered registers: x2, x3, w0, w5 to w12, {reduction.clobbers}
 * clobbered flag groups: FG0
 */
sneeze:
  {reduction.setup()}
  loopi    {shape.words}
    /* One word of each row: 32 coefficients. */
    {load(rows, 0, x2, shape.element_bytes)}
% for j in range(4)
    {reduce_lane(reduction, j)}
    bn.sid   {coefficients.index}, 0(x3++)
% endfor
    addi     x2, x2, 32
  endloop
  ret
