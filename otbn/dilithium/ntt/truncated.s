% from "lanes/basics.inc" import load, store
% from "lanes/fraction.inc" import forward_butterfly, inverse_butterfly, pack, to_limbs
% set a, b = [5, 6, 7, 8], [9, 10, 11, 12]
% set layer4, layer5_low, layer5_high, q_inverse = limbs([21])

{# y_n = the sum of x_i T_(n-i), where T_d is limb 3 of words[d], and T_(d-4) its limb 1. #}
% macro toeplitz(y, x, words, fresh=true)
  % for n in range(4)
    % for i in range(4)
      % set operands = "w%d.%d, w%d.%d, %d" % (x, i, words[n - i], 3 if n >= i else 1, 64 * n)
      % if n == i == 3
  bn.mulqacc.wo w{y}, {operands}
      % else
  bn.mulqacc{".z" if fresh and n == i == 0 else "  "} {operands}
      % endif
    % endfor
  % endfor
% endmacro

{# u = -4 u v / 2^64 modulo X^8 - zeta, where `low` and `high` are the fraction of -zeta/2^64. #}
% macro base_case(u, v, low, high)
  % set even, odd, spare = [13, 15, 17, 19], [14, 16, 18, 20], [0, 3, 4, v]
  {step("multiply")}
  /* Word k gets the fractions B_k = v_k in limb 3 and B_(k-8) = zeta v_k in limb 1. */
  {to_limbs(v)}
  bn.mulqacc.wo.z w13, w1.0, {q_inverse}, 192
  % for k in range(1, 8)
    % set coefficient = "w" ~ (1 + k % 2) ~ "." ~ k // 2
  bn.mulqacc.z {coefficient}, {low}, 0
  bn.mulqacc   {coefficient}, {high}, 64
  bn.mulqacc.wo w{13 + k}, {coefficient}, {q_inverse}, 192
  % endfor
  /* The result is the sum of u_i B_(n-i). Its even and odd halves share (u_even + u_odd) B_2d. */
  {to_limbs(u)}
  bn.add   w{u}, w1, w2
  {toeplitz(u, u, even)}
  % for k in range(4)
  bn.sub   w{spare[k]}, w{even[k]}, w{odd[k - 1]}{"" if k else " << 128"}
  % endfor
  % for k in range(4)
  bn.sub   w{odd[k]}, w{odd[k]}, w{even[k]}
  % endfor
  /* The odd half adds u_even (B_(2d+1) - B_2d), and the even takes u_odd (B_2d - B_(2d-1)). */
  {toeplitz(1, 1, odd, fresh=false)}
  {toeplitz(2, 2, spare)}
  bn.sub   w2, w{u}, w2
  {pack(u, 2, 1)}
% endmacro

{step("forward")}
/**
 * The middle of the truncated product: layers 4 and 5 of both operands, the
 * products modulo X^8 - zeta, and the same two layers backwards.
 *
 * A word is then one residue of degree 7, so no lane ever changes places.
 *
 * Bounds: biased fraction lanes become unbiased ones, with a factor -16/2^64.
 * gen/dilithium/ntt.py has the noise.
 *
 * This routine runs in constant time. Coefficients are secret.
 *
 * @param[in]  dmem[poly_a], dmem[poly_b]: the operands after ntt_outer
 * @param[out] dmem[poly_a]: the product, for intt_outer
 * @param[in]  the registers of ntt_setup
 *
 * clobbered registers: x3, x4, x15, w0 to w22, ACC
 * clobbered flag groups: FG0
 */
truncated_middle:
  li       x3, 0
  li       x4, {mem.group_twiddles}
  li       x15, {mem.group_twiddles + 7 * 64}
  loopi    8
    {load(a, mem.poly_a, "x3")}
    {load(b, mem.poly_b, "x3")}
    bn.lid   x21, 0(x4++)
    bn.lid   x22, 0(x4++)
% for x in (a, b)
    {forward_butterfly(x[0], x[2], [layer4] * 8)}
    {forward_butterfly(x[1], x[3], [layer4] * 8)}
    {forward_butterfly(x[0], x[1], [layer5_low] * 8)}
    {forward_butterfly(x[2], x[3], [layer5_high] * 8)}
% endfor
    {base_case(a[0], b[0], "w22.0", "w22.1")}
    {base_case(a[2], b[2], "w22.2", "w22.3")}
    /* The other two words have the opposite zetas. */
    bn.not   w22, w22
    {base_case(a[1], b[1], "w22.0", "w22.1")}
    {base_case(a[3], b[3], "w22.2", "w22.3")}

    {step("backward")}
    /* The inverse twiddles are those of the mirror group, negated. */
    bn.lid   x21, 0(x15)
    addi     x15, x15, -64
    {inverse_butterfly(a[0], a[1], [layer5_high] * 8)}
    {inverse_butterfly(a[2], a[3], [layer5_low] * 8)}
    {inverse_butterfly(a[0], a[2], [layer4] * 8)}
    {inverse_butterfly(a[1], a[3], [layer4] * 8)}
    {store(a, mem.poly_a, "x3")}
    addi     x3, x3, 128
  endloop
  ret
