{# The reduction that ring/sneeze.s takes, if q is a power of two. #}
% takes mem
/*
 * Reduction of 32-bit lanes modulo a power of two.
 *
 * The bias is a multiple of q, so a lane's residue is its low bits.
 */

% set mask = w24
% set clobbers = mask

% macro setup()
  /* {mask} = q - 1 in every lane */
  bn.lid   {mask.index}, {mem.residue_mask}(x0)
% endmacro

% macro reduce(x)
  /* {x} = {x} mod q, in each lane */
  bn.and   {x}, {x}, {mask}
% endmacro
