// ML-DSA-44.

enum {
  kK = 4,
  kL = 4,
  kEta = 2,
  kTau = 39,
  kOmega = 80,
  kLambda = 128,
  kZBits = 18,       // gamma1 = 2^17.
  kHighValues = 44,  // gamma2 = (q - 1) / 88.
};

#include "level_template.h"

// The known answer is dilithium-py's.
DEFINE_LEVEL(kplus_mldsa44, KPLUS_MLDSA44, 0x7475e917, 0x42f400bb, 0x7550e64e,
             0x94e01aae);
