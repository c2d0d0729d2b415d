/*
 * Slots for L = 2048.
 *
 * w5 to w31 are cut into three slots, each for an element of eight words and a
 * top. A block is two elements, and DMEM keeps all nine words of each.
 *
 *   slot 0: w5..w13     slot 1: w14..w22    slot 2: w23..w31
 */

% set slot = slots(span(w5, w31), size=8)

{# The WDRs that the routines for t = 8 load or store, for `indices`. #}
% set addressed = words(slot)
