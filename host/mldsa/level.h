// A parameter set of FIPS 204 (Tables 1 and 2), with its own hot loops.

#ifndef KPLUS_HOST_MLDSA_LEVEL_H_
#define KPLUS_HOST_MLDSA_LEVEL_H_

#include "bits.h"
#include "field.h"
#include "kplus/mldsa.h"

enum {
  kRhoBytes = 32,
  kHashBytes = 64,  // tr, mu, and the seeds of the secret vectors and the mask.
  kHashWords = kHashBytes / 4,
  kT1Bits = 10,
  kT1Words = kT1Bits * KPLUS_N / 32,
  kT0Words = kDroppedBits * KPLUS_N / 32,
  kMaxSecretWords = 4 * KPLUS_N / 32,  // Of a packed polynomial of s1 or s2.
  kBitmapWords = KPLUS_N / 32,
  // Offsets in a private key.
  kKeyK = kRhoBytes,
  kKeyTr = kKeyK + 32,
  kKeyS1 = kKeyTr + kHashBytes,
};

// The product of -c and a polynomial of s1 or s2: the first of its lanes in a
// narrow polynomial. With eta = 2 it has a byte of each lane, plus 2^7. With
// eta = 4 it has the whole lane, plus 2^15.
typedef struct response {
  const uint8_t *lanes;
} response_t;

struct kplus_mldsa_level {
  uint8_t k, l, eta, eta_bits, tau, omega, z_bits, w1_bits, commitment_bytes;
  uint8_t high_values;  // (q - 1) / (2 gamma2).
  uint16_t public_key_bytes, private_key_bytes, signature_bytes;
  uint32_t gamma2;

  // uniform.h's quick way through most of an entry of A, or NULL.
  uint32_t *(*take_blocks)(kplus_kmac_t *kmac, uint32_t *out,
                           const uint32_t *end);
  // out = the sum of row[j] y[j] for j < l. It may be in the slot of row[0].
  void (*dot)(row_poly_t *out, const matrix_entry_t *row, const ntt_poly_t *y);
  // The same for j < l - 1. It is NULL if the loops are rolled.
  void (*dot_but_last)(row_poly_t *out, const matrix_entry_t *row,
                       const ntt_poly_t *y);
  // sum = a y, plus the old sum if `adding`. Up to eight terms make a row. `a`
  // or `y` may be in the slot of the sum.
  void (*pointwise)(row_poly_t *sum, const matrix_entry_t *a,
                    const ntt_poly_t *y, bool adding);
  // Algorithm 31, packed. It may write kMaxSecretWords, whatever the level.
  void (*sample_secret)(kplus_kmac_t *kmac, uint32_t *packed,
                        const uint32_t *seed, uint32_t counter);
  // Give q + s and q + y, or q + z. `packed_room` says where the words may be.
  void (*unpack_secret)(ring_poly_t *s, const kplus_word_t *words);
  void (*unpack_mask)(ring_poly_t *y, const kplus_word_t *words);
  // Returns 1 if such a z is below gamma1 - beta in size, and otherwise 0.
  uint32_t (*z_in_range)(const ring_poly_t *z);

  // Takes c s2 off the low parts. Returns 1 if r0 is then below gamma2 - beta
  // in size, and otherwise 0.
  uint32_t (*add_to_low)(low_poly_t *w, response_t response);
  // Adds c s1 to a mask from `unpack_mask`. Returns 1 if z is below
  // gamma1 - beta in size, and otherwise 0.
  uint32_t (*add_to_mask)(ring_poly_t *y, response_t response);
  // Packs what `add_to_mask` has left, from the start of the same slot.
  void (*pack_z)(ring_poly_t *z);
  // Sets bit n of the bitmap to hint n, from what `add_to_low` has left and
  // -c t0. Returns 1 if c t0 is below gamma2 in size, and otherwise 0.
  uint32_t (*make_hints)(uint32_t *bitmap, const low_poly_t *w,
                         const wide_poly_t *product);

  // The start of SHAKE256(public key, signature) in the self-test.
  uint32_t known_answer[4];
};

typedef kplus_mldsa_level_t level_t;

// Of the least workspace: w, y, and one for w1.
KPLUS_INLINE size_t level_slots(const level_t *level) {
  return level->k + level->l + 1u;
}

KPLUS_INLINE size_t level_entries(const level_t *level) {
  return (size_t)level->k * level->l;
}

// Whether two responses share one narrow polynomial.
KPLUS_INLINE bool level_pairs(const level_t *level) {
  return level->eta == KPLUS_PAIRED_BOUND;
}

// Where a private key has polynomial i of s1 and then s2.
KPLUS_INLINE size_t key_secret(const level_t *level, size_t i) {
  return kKeyS1 + i * packed_bytes(level->eta_bits);
}

KPLUS_INLINE size_t key_t0(const level_t *level, size_t i) {
  return level->private_key_bytes - (level->k - i) * 4 * kT0Words;
}

// Where a public key has a polynomial of t1.
KPLUS_INLINE size_t key_t1(size_t i) { return kRhoBytes + i * 4 * kT1Words; }

// Where a signature has a polynomial of z. The hints follow the last.
KPLUS_INLINE size_t signature_z(const level_t *level, size_t j) {
  return level->commitment_bytes + j * packed_bytes(level->z_bits);
}

#endif  // KPLUS_HOST_MLDSA_LEVEL_H_
