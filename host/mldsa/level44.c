// ML-DSA-44.

#include "level44.h"

#include "level_template.h"

// The known answer is dilithium-py's.
const level_t kplus_mldsa44 = {
    LEVEL_MEMBERS,
    .known_answer = {0x7475e917, 0x42f400bb, 0x7550e64e, 0x94e01aae},
};
