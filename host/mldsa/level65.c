// ML-DSA-65.

enum {
  kK = 6,
  kL = 5,
  kEta = 4,
  kTau = 49,
  kOmega = 55,
  kLambda = 192,
  kZBits = 20,       // gamma1 = 2^19.
  kHighValues = 16,  // gamma2 = (q - 1) / 32.
};

#include "level_template.h"

// The known answer is dilithium-py's.
DEFINE_LEVEL(kplus_mldsa65, KPLUS_MLDSA65, 0xafc68d00, 0xc7884cca, 0x784e7088,
             0x508d6925);
