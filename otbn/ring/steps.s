{# Every routine of the ring kernel, in the order of the steps. #}
% takes plan, mem
% set shape = plan.shape
% include "ring/snort.s" with shape
% include "ring/transpose.s" with shape
% include "ring/forward.s" with plan, mem
% include "kronecker_plus/t32/block_steps.s" with plan, mem
% from "ring/unweight.inc" import unweight
% include "kronecker_plus/t32/backward_outer.s" with plan, mem, unweight
% if shape.lane_bits == 32
  % import "ring/reduce_wide.inc" as reduction with plan, mem
  % include "kronecker_plus/t32/sneeze.s" with shape, reduction
% else
  % import "ring/reduce_mask.inc" if plan.reduction.masks else "ring/reduce_narrow.inc" as reduction with mem
  % include "ring/sneeze.s" with shape, reduction
% endif
