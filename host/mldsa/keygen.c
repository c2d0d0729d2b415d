// Key generation (FIPS 204, Algorithm 6), and the check of an expanded key,
// which repeats it from the key's own rho, s1 and s2.

#include "encode.h"
#include "sample.h"
#include "scheme.h"

enum {
  kT1Bytes = kT1Bits * kBytesPerBit,
  kT0Bytes = kDroppedBits * kBytesPerBit
};

// Where a private key has polynomial i of s1 and then s2.
static size_t small_at(const level_t *level, size_t i) {
  return kKeyS1 + i * level->eta_bits * kBytesPerBit;
}

static size_t t0_at(const level_t *level, size_t i) {
  return small_at(level, (size_t)level->l + level->k) + i * kT0Bytes;
}

// Starts the transform of s1[j]. `fields` is eta - s1[j].
KPLUS_INLINE void transform_s1(session_t *session, size_t j,
                               const slot_t fields) {
  const uint32_t eta = session->level->eta;
  uint32_t *y = session->y[j];
  KPLUS_UNROLL(4)
  for (size_t n = 0; n < KPLUS_N; ++n) y[n] = KPLUS_Q + eta - fields[n];
  kplus_transform_next(session, j);
}

// Adds s2[i] to row i of A s1, and rounds. `fields` is eta - s2[i]. The row
// becomes t1[i], and `t0` gets 2^12 - t0[i].
KPLUS_INLINE void round_row(session_t *session, size_t i, const slot_t fields,
                            slot_t t0) {
  const uint32_t eta = session->level->eta;
  uint32_t *t = session_row(session, i);
  KPLUS_UNROLL(2)
  for (size_t n = 0; n < KPLUS_N; ++n) {
    t[n] = power2round(positive(centred((int32_t)(t[n] + eta - fields[n]))),
                       &t0[n]);
  }
}

// tr, once each row of w holds its packed t1.
KPLUS_INLINE void hash_rows(session_t *session, const void *rho, uint32_t *tr) {
  kplus_kmac_start(&session->kmac, kKmacShake256);
  kplus_kmac_absorb(&session->kmac, rho, kRhoBytes);
  for (size_t i = 0; i < session->level->k; ++i)
    kplus_kmac_absorb(&session->kmac, session->w[i], kT1Bytes);
  kplus_kmac_finish(&session->kmac, tr, kHashWords);
}

void kplus_generate(session_t *session, const uint8_t *seed,
                    uint8_t *public_key, uint8_t *private_key) {
  const level_t *level = session->level;
  uint32_t seeds[2 * kHashWords], *spare = session->y[level->l],
                                  *t0 = session->y[0];
  const uint32_t *rho = seeds, *secret_seed = seeds + kRhoBytes / 4,
                 *k_seed = secret_seed + kHashWords;

  kplus_kmac_seed(&session->kmac, kKmacShake256, seed, KPLUS_MLDSA_SEED_BYTES,
                  (uint32_t)level->l << 8 | level->k);
  kplus_kmac_finish(&session->kmac, seeds, 2 * kHashWords);
  kplus_port_declassify(rho, kRhoBytes);  // It is part of the public key.

  for (size_t j = 0; j < level->l; ++j) {
    kplus_sample_bounded(session, spare, secret_seed, (uint32_t)j);
    transform_s1(session, j, spare);
    if (private_key)
      kplus_pack(private_key + small_at(level, j), spare, level->eta_bits);
  }
  kplus_multiply_matrix(session, (const uint8_t *)rho);

  for (size_t i = 0; i < level->k; ++i) {
    kplus_sample_bounded(session, spare, secret_seed, (uint32_t)(level->l + i));
    round_row(session, i, spare, t0);
    // After an error the row is not t1, and could give s1 or s2 away.
    if (!session_ok(session)) return;
    kplus_port_declassify(session->w[i],
                          sizeof(slot_t));  // t1 is the public key.
    kplus_pack(public_key ? public_key + kRhoBytes + i * kT1Bytes : NULL,
               session->w[i], kT1Bits);
    if (private_key) {
      kplus_pack(private_key + small_at(level, level->l + i), spare,
                 level->eta_bits);
      kplus_pack(private_key + t0_at(level, i), t0, kDroppedBits);
    }
  }

  if (public_key) kplus_copy(public_key, rho, kRhoBytes);
  if (private_key) {
    hash_rows(session, rho, spare);
    kplus_copy(private_key, rho, kRhoBytes);
    kplus_copy(private_key + kKeyK, k_seed, kKeyTr - kKeyK);
    kplus_copy(private_key + kKeyTr, spare, kHashBytes);
  }
}

void kplus_check_derived(session_t *session, const uint8_t *key) {
  const level_t *level = session->level;
  uint32_t *spare = session->y[level->l], *t0 = session->y[0], difference = 0;
  kplus_port_declassify(key, kRhoBytes);  // It is part of the public key.

  for (size_t j = 0; j < level->l; ++j) {
    kplus_unpack(spare, key + small_at(level, j), level->eta_bits);
    transform_s1(session, j, spare);
  }
  kplus_multiply_matrix(session, key);

  for (size_t i = 0; i < level->k; ++i) {
    kplus_unpack(spare, key + small_at(level, level->l + i), level->eta_bits);
    round_row(session, i, spare, t0);
    kplus_pack(NULL, session->w[i], kT1Bits);
    kplus_pack(NULL, t0, kDroppedBits);
    difference |= kplus_difference(t0, key + t0_at(level, i), kT0Bytes);
  }
  hash_rows(session, key, spare);
  difference |= kplus_difference(spare, key + kKeyTr, kHashBytes);
  // The caller is told, and a valid key always gives 0.
  if (kplus_declassified(difference != 0)) session_note(session, kKplusBadKey);
}
