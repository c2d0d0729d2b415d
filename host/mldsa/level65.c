// ML-DSA-65.

#include "level65.h"

#include "level_template.h"

// The known answer is dilithium-py's.
const level_t kplus_mldsa65 = {
    LEVEL_MEMBERS,
    .known_answer = {0xafc68d00, 0xc7884cca, 0x784e7088, 0x508d6925},
};
