// The constants of ML-DSA-87, for level_template.h.

#ifndef KPLUS_HOST_MLDSA_LEVEL87_H_
#define KPLUS_HOST_MLDSA_LEVEL87_H_

#define LEVEL_BYTES(what) KPLUS_MLDSA87_##what##_BYTES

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

#endif  // KPLUS_HOST_MLDSA_LEVEL87_H_
