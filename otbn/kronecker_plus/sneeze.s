% from "lanes/basics.inc" import load
% from "kronecker_plus/sneeze.inc" import reduce, sneeze_constants
% set rows = range(5, 13)|list
{step("sneeze")}
/**
 * Step 7: read the rows' lanes back as coefficients in [0, q), natural order.
 *
 * Lane j of row r is coefficient r + {p.shape.t} j. sneeze.inc has the reduction.
 *
 * This routine runs in constant time. Coefficients are secret.
 *
 * @param[in]  x2: the {p.shape.t} biased rows, in the places of the spectrum's elements
 * @param[in]  x3: 1024 bytes for the result, apart from the rows
 * @param[in]  w4: zero; x5 to x31: their own numbers
 *
 * clobbered registers: x2, x3, w0 to w2, w5 to w12, w23 to w31, ACC
 * clobbered flag groups: FG0
 */
sneeze:
  {sneeze_constants(mem)}
% if p.shape.t == 8
  loopi    8
    /* One word of each row: 32 coefficients. */
    {load(rows, 0, "x2", element_bytes)}
  % for j in range(4)
    {reduce(limb(rows, j))}
    bn.sid   x0, 0(x3++)
  % endfor
    addi     x2, x2, 32
  endloop
% else
  loopi    4
    loopi    2
      /* One word of eight rows: eight coefficients, every 32. */
      {load(rows, 0, "x2", 64)}
  % for j in range(4)
      {reduce(limb(rows, j))}
      bn.sid   x0, {128 * j}(x3)
  % endfor
      addi     x2, x2, 32
      addi     x3, x3, 512
    endloop
    addi     x2, x2, {block_bytes - 64}
    addi     x3, x3, {32 - 1024}
  endloop
% endif
  ret
