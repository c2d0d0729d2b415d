% from "lanes/basics.inc" import load, store
% from "lanes/transpose.inc" import half_masks, transpose
% from "kronecker_plus/t32/slots.inc" import block
% set low_words, high_words = words(block|map(attribute="low")), words(block|map(attribute="high"))
{step("snort")}
/**
 * Move a narrow polynomial between DMEM and slots 0 to 7: SNORT, and SNEEZE's
 * reordering. narrow_load falls into the transposition, which both need.
 *
 * A narrow polynomial is 512 bytes: 32-bit word 8g + i holds the coefficients
 * 16g + i and 16g + 8 + i. Transposing in 32-bit lanes gives slot i the
 * coefficients i, i + 8, i + 16, ... in 16-bit lanes, which is row A_i at 2^16.
 *
 * These routines run in constant time. Coefficients are secret.
 *
 * @param[in]  x2: the narrow polynomial
 * @param[out] w29 to w31: the masks of the even fields of 128, 64 and 32 bits
 * @param[in]  the registers of challenge_setup
 *
 * clobbered registers: w0, w5 to w31
 * clobbered flag groups: FG0
 */
narrow_load:
  {load([low_words, high_words], 0, x2)}
narrow_transpose:
  {half_masks()}
  {transpose(low_words)}
  {transpose(high_words)}
  ret

{step("sneeze")}
narrow_store:
  jal      x1, narrow_transpose
  {store([low_words, high_words], 0, x2)}
  ret
