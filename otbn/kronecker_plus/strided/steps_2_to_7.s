{# Every routine for t = 32 in strided order, in the order of the steps. #}
% takes plan, mem, reduction
% set shape = plan.shape
{require(shape.strided and shape.words == 2 and shape.block_size == 8,
         "the strided routines need that order, and blocks of eight elements of two words each")}
% include "kronecker_plus/strided/forward.s" with plan, mem
% include "kronecker_plus/t32/forward_inner.s"
% include "kronecker_plus/strided/store_block.s" with shape
% include "kronecker_plus/strided/multiply.s" with shape
% include "kronecker_plus/strided/backward_inner.s" with plan
% include "kronecker_plus/strided/untwiddle.s" with plan
% include "kronecker_plus/strided/finish.s" with plan, mem, reduction
