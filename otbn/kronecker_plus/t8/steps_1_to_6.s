{# Every routine for t = 8 before sneeze.s, in the order of the steps. #}
% takes plan, mem
% set shape = plan.shape
{require(shape.words == 8 and shape.block_size == 2,
         "the routines for t = 8 need blocks of two elements, of eight words each")}
% include "kronecker_plus/t8/snort.s" with shape
% include "kronecker_plus/t8/weights.s" with plan
% include "kronecker_plus/t8/forward.s" with plan
% include "kronecker_plus/t8/multiply.s" with shape
% include "kronecker_plus/t8/backward.s" with shape
% include "kronecker_plus/t8/unweight.s" with plan, mem
