// A parameter set of FIPS 203 (Tables 2 and 3), and where its keys have what.
// Every size and offset here is in words.

#ifndef KPLUS_HOST_MLKEM_LEVEL_H_
#define KPLUS_HOST_MLKEM_LEVEL_H_

#include "../memory.h"
#include "kplus/constants.h"
#include "kplus/mlkem.h"

enum {
  kCoefficients = 256,
  kKeyBits = 12,
  kErrorEta = 2,     // The standard's eta_2.
  kSeedWords = 8,    // Of every seed, hash, message and shared secret.
  kWordsPerBit = 8,  // Of a packed polynomial, for each bit of a coefficient.
  kKeyPolyWords = kKeyBits * kWordsPerBit,
  kMostNoiseWords = 2 * 3 * kWordsPerBit,  // Of the PRF's output.
  kMostPieceWords = 11 * kWordsPerBit,     // Of a ciphertext's polynomial.
  // An entry of A has a coefficient in each half of a word.
  kEntryWords = kCoefficients / 2,
  kEntrySpareWords = 8,  // What the sampler may write past an entry.
};

struct kplus_mlkem_level {
  uint8_t k, eta, du, dv;
  uint16_t workspace_bytes;
  uint32_t u_offset, v_offset;    // Of Compress: see gen/mlkem/compress.py.
  const struct kem_image *image;  // For the OTBN backend: see otbn_runs.h.
  uint32_t known_answer[4];       // The start of the self-test's digest.
};

typedef kplus_mlkem_level_t kem_level_t;

// Of s or t, encoded. A public key has rho after it, and an expanded private
// key the public key.
KPLUS_INLINE size_t vector_words(const kem_level_t *level) {
  return kKeyPolyWords * (size_t)level->k;
}

KPLUS_INLINE size_t public_key_words(const kem_level_t *level) {
  return vector_words(level) + kSeedWords;
}

// Where an expanded key has the hash of its public key. z follows it.
KPLUS_INLINE size_t key_hash(const kem_level_t *level) {
  return vector_words(level) + public_key_words(level);
}

KPLUS_INLINE size_t private_key_words(const kem_level_t *level) {
  return key_hash(level) + 2 * kSeedWords;
}

// A ciphertext has k + 1 pieces: the polynomials of u, and then v.
KPLUS_INLINE size_t piece_start(const kem_level_t *level, size_t i) {
  return i * kWordsPerBit * level->du;
}

KPLUS_INLINE unsigned piece_bits(const kem_level_t *level, size_t i) {
  return i < level->k ? level->du : level->dv;
}

KPLUS_INLINE size_t ciphertext_words(const kem_level_t *level) {
  return piece_start(level, level->k) + kWordsPerBit * (size_t)level->dv;
}

#endif  // KPLUS_HOST_MLKEM_LEVEL_H_
