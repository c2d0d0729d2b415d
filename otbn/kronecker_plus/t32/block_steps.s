{# The routines on one block of eight elements, from its inner butterflies to its untwiddle. #}
% takes plan, mem
% set shape = plan.shape
% include "kronecker_plus/t32/forward_inner.s"
% include "kronecker_plus/t32/store_block.s" with shape
% include "kronecker_plus/t32/multiply.s" with tops_offset=shape.tops_offset
% include "kronecker_plus/t32/backward_inner.s"
% include "kronecker_plus/t32/untwiddle.s" with plan, mem
