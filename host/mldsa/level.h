// A parameter set of FIPS 204 (Tables 1 and 2), with its own hot loops.

#ifndef KPLUS_HOST_MLDSA_LEVEL_H_
#define KPLUS_HOST_MLDSA_LEVEL_H_

#include "field.h"
#include "forms.h"
#include "kplus/mldsa.h"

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

  // out = the sum of row[j] y[j] for j < l, in [0, 16q), for y in [0, q).
  void (*dot)(ntt_poly_t *out, const matrix_entry_t *row, const ntt_poly_t *y);
  // Each coefficient becomes `base` less its field of z_bits bits. The caller
  // has put the packed fields at `level_packed_mask`.
  void (*unpack_mask)(ring_poly_t *out, uint32_t base);
  // Packs the high parts, w1_bits bits each.
  void (*pack_high)(uint32_t *words, const decomposed_poly_t *w);
  // Adds polynomial `which` of a product to 256 words, which are the parts of w
  // or the fields of z. Returns 1 if the low 24 bits of every sum are then in
  // (beta, 2 gamma - beta).
  uint32_t (*add_small)(uint32_t *sums, const narrow_poly_t *product,
                        unsigned which, uint32_t gamma);

  // The start of SHAKE256(public key, signature) in the self-test.
  uint32_t known_answer[4];
};

typedef kplus_mldsa_level_t level_t;

// Of the least workspace: w, y and one to spare.
KPLUS_INLINE size_t level_slots(const level_t *level) {
  return level->k + level->l + 1u;
}

// Whether two polynomials of s1 or s2 share one narrow polynomial.
KPLUS_INLINE bool level_pairs(const level_t *level) {
  return level->eta == KPLUS_PAIRED_BOUND;
}

// The offset in the lanes of that narrow polynomial, and of its product.
KPLUS_INLINE uint32_t level_small_offset(const level_t *level) {
  return level_pairs(level) ? KPLUS_PAIRED_OFFSET : KPLUS_NARROW_OFFSET;
}

// Where `unpack_mask` takes its packed fields from: the end of its output.
KPLUS_INLINE uint32_t *level_packed_mask(const level_t *level,
                                         ring_poly_t *out) {
  return out->coefficients + KPLUS_N - level->z_bits * kBytesPerBit / 4;
}

KPLUS_INLINE uint32_t level_gamma1(const level_t *level) {
  return 1u << (level->z_bits - 1);
}

#endif  // KPLUS_HOST_MLDSA_LEVEL_H_
