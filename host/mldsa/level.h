// A parameter set of FIPS 204 (Tables 1 and 2), with its own hot loops.

#ifndef KPLUS_HOST_MLDSA_LEVEL_H_
#define KPLUS_HOST_MLDSA_LEVEL_H_

#include "field.h"
#include "kplus/mldsa.h"

// 256 words of the workspace. Each use says what they hold.
typedef uint32_t slot_t[KPLUS_N];

enum {
  kRhoBytes = 32,
  kHashBytes = 64,  // tr, mu, and the seeds of the secret vectors and the mask.
  kHashWords = kHashBytes / 4,
  kT1Bits = 10,
  // A polynomial with `bits` a coefficient takes bits * kBytesPerBit bytes.
  kBytesPerBit = KPLUS_N / 8,
  // Offsets in a private key.
  kKeyK = kRhoBytes,
  kKeyTr = kKeyK + 32,
  kKeyS1 = kKeyTr + kHashBytes,
};

struct kplus_mldsa_level {
  uint8_t k, l, eta, eta_bits, tau, omega, z_bits, w1_bits, commitment_bytes;
  uint8_t small_slots;  // s2, then s1. With eta = 2, two share each.
  uint16_t public_key_bytes, private_key_bytes, signature_bytes;
  rounding_t rounding;

  // out = the sum of row[j] y[j], in [0, 16q), for entries of the matrix
  // as they are sampled, and y in [0, q).
  void (*dot)(slot_t out, const slot_t *row, const slot_t *y);
  // The fields of z_bits each at the slot's end become `base` less each.
  void (*unpack_mask)(slot_t slot, uint32_t base);
  // Packs the high parts that `decompose` left in `parts`.
  void (*pack_high)(uint32_t *words, const slot_t parts);
  // Adds polynomial `which` of a narrow product. Returns 1 if the low 24 bits
  // of every sum are then in (beta, 2 gamma - beta).
  uint32_t (*add_small)(slot_t slot, const uint32_t *narrow, unsigned which,
                        uint32_t gamma);

  // The start of SHAKE256(public key, signature) in the self-test.
  uint32_t known_answer[4];
};

typedef kplus_mldsa_level_t level_t;

// Of the least workspace: w, y and one to spare.
KPLUS_INLINE size_t level_slots(const level_t *level) {
  return level->k + level->l + 1u;
}

KPLUS_INLINE uint32_t level_gamma1(const level_t *level) {
  return 1u << (level->z_bits - 1);
}

#endif  // KPLUS_HOST_MLDSA_LEVEL_H_
