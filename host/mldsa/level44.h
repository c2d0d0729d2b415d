// The constants of ML-DSA-44, for level_template.h.

#ifndef KPLUS_HOST_MLDSA_LEVEL44_H_
#define KPLUS_HOST_MLDSA_LEVEL44_H_

#define LEVEL_BYTES(what) KPLUS_MLDSA44_##what##_BYTES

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

#endif  // KPLUS_HOST_MLDSA_LEVEL44_H_
