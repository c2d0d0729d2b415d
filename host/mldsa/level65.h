// The constants of ML-DSA-65, for level_template.h.

#ifndef KPLUS_HOST_MLDSA_LEVEL65_H_
#define KPLUS_HOST_MLDSA_LEVEL65_H_

#define LEVEL_BYTES(what) KPLUS_MLDSA65_##what##_BYTES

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

#endif  // KPLUS_HOST_MLDSA_LEVEL65_H_
