% from "lanes/basics.inc" import load, move, store
% from "lanes/transpose.inc" import half_masks, transpose
% from "kronecker_plus/t32/slots.inc" import block
% set low_words, high_words = words(block|map(attribute="low")), words(block|map(attribute="high"))
{step("snort")}
/**
 * Load a polynomial that is in rows. Slot i takes row A_i at 2^16.
 *
 * This routine runs in constant time. Coefficients are secret.
 *
 * @param[in]  x2: the rows
 * @param[in]  the registers of challenge_setup
 *
 * clobbered registers: w5 to w27
 * clobbered flag groups: none
 */
narrow_load:
  {load([low_words, high_words], 0, x2)}
  ret

{step("sneeze")}
/**
 * Store the rows in slots 0 to 7 as a narrow polynomial: SNEEZE's reordering.
 *
 * A narrow polynomial is 512 bytes: 32-bit word 8g + i holds the coefficients
 * 16g + i and 16g + 8 + i. Each half of it is a transposition of one word of
 * every row. The halves take turns in the same registers, which saves IMEM.
 *
 * This routine runs in constant time. Coefficients are secret.
 *
 * @param[in]  x2: the narrow polynomial
 * @param[out] w29 to w31: the masks of the even fields of 128, 64 and 32 bits
 * @param[in]  the registers of challenge_setup
 *
 * clobbered registers: x3, w0, w5 to w31
 * clobbered flag groups: FG0
 */
narrow_store:
  {half_masks()}
  addi     x3, x2, 0
  loopi    2
    {transpose(low_words)}
    {store(low_words, 0, x3)}
    {move(low_words, high_words)}
    addi     x3, x3, {32 * low_words|length}
  endloop
  ret
