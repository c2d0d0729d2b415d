% from "kronecker_plus/t32/slots.inc" import block, spare
/*
 * The places of the backward butterflies.
 *
 * A product stays in its factor's slot. So place 0 is slot 7, places 1 to 7 are
 * slots 0 to 6, and the free place is slot 8.
 */

% set place = [block[-1]] + block[:-1] + [spare]
