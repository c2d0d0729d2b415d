/*
 * Slots for L = 512.
 *
 * w5 to w31 are cut into nine slots, each for an element of two words and a top.
 * Slots 0 to 7 hold a block of eight elements, and slot 8 is free for a result.
 * In a comment, "a@4" says that the value a is in slot 4 after the code below.
 *
 *   slot 0: w5..w7      slot 3: w14..w16    slot 6: w23..w25
 *   slot 1: w8..w10     slot 4: w17..w19    slot 7: w26..w28
 *   slot 2: w11..w13    slot 5: w20..w22    slot 8: w29..w31
 */

% set slot = slots(span(w5, w31), size=2)
% set block, spare = slot[:8], slot[8]

{# The WDRs that the routines for t = 32 load or store, for `indices`. #}
% set addressed = words(slot[0], slot[1], slot[2].words, slot[3].words, slot[4].words,
                        slot[5].words, slot[6].words, slot[7], spare.words)
