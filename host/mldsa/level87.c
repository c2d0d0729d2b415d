// ML-DSA-87.

enum {
  kK = 8,
  kL = 7,
  kEta = 2,
  kTau = 60,
  kOmega = 75,
  kLambda = 256,
  kZBits = 20,       // gamma1 = 2^19.
  kHighValues = 16,  // gamma2 = (q - 1) / 32.
};

#include "level_template.h"

// The known answer is dilithium-py's.
DEFINE_LEVEL(kplus_mldsa87, KPLUS_MLDSA87, 0x81160104, 0xcb40fd8b, 0x37ba05a7,
             0x9f30ba8e);
