// ML-DSA-87.

#include "level87.h"

#include "level_template.h"

// The known answer is dilithium-py's.
const level_t kplus_mldsa87 = {
    LEVEL_MEMBERS,
    .known_answer = {0x81160104, 0xcb40fd8b, 0x37ba05a7, 0x9f30ba8e},
};
