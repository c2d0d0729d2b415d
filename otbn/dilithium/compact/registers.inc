/*
 * The registers of the compact transforms.
 *
 * w5 and w6 hold a butterfly's operands, as integers in 32-bit lanes. w7 is a
 * queue of 32-bit constants, which the routines take in turn from its lowest lane.
 * w8 has 1/q modulo 2^64 in its last limb, and w9 has q in every lane.
 */

% set u, v, queue, q_lanes = w5, w6, w7, w9
% set q_inverse = w8.limbs[3]
