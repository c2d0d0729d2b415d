{# Every routine for t = 32, in the order of the steps. #}
% for name in ("snort", "t32/forward", "t32/forward_inner", "t32/store_block", "t32/multiply",
               "t32/backward_inner", "t32/untwiddle", "t32/backward_outer", "sneeze")
  % include "kronecker_plus/" ~ name ~ ".s"

% endfor
