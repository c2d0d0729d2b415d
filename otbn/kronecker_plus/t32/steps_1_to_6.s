{# Every routine for t = 32 before sneeze.s, in the order of the steps. #}
% takes plan, mem
% set shape = plan.shape
{require(shape.words == 2 and shape.block_size == 8,
         "the routines for t = 32 need blocks of eight elements, of two words each")}
% include "kronecker_plus/t32/snort.s" with shape
% include "kronecker_plus/t32/forward.s" with plan
% include "kronecker_plus/t32/block_steps.s" with plan, mem
% from "kronecker_plus/unweight.inc" import unweight
% include "kronecker_plus/t32/backward_outer.s" with plan, mem, unweight
