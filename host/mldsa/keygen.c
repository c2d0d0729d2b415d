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

// Starts the transform of s1[j]. `s1` holds eta - s1[j].
KPLUS_INLINE void transform_s1(session_t *session, size_t j,
                               const field_poly_t *s1) {
  const uint32_t eta = session->level->eta;
  ring_poly_t *y = &session->y[j].ring;
  KPLUS_UNROLL(4)
  for (size_t n = 0; n < KPLUS_N; ++n)
    y->coefficients[n] = KPLUS_Q + eta - s1->fields[n];
  kplus_transform_next(session, j);
}

// Adds s2[i] to row i of A s1, and rounds. `s2` holds eta - s2[i], and `t0`
// gets 2^12 - t0[i]. Returns t1[i], in the row's slot.
KPLUS_INLINE field_poly_t *round_row(session_t *session, size_t i,
                                     const field_poly_t *s2, field_poly_t *t0) {
  const uint32_t eta = session->level->eta;
  ring_poly_t *row = session_row(session, i);
  field_poly_t *t1 = &slot_of(row)->fields;
  KPLUS_UNROLL(2)
  for (size_t n = 0; n < KPLUS_N; ++n) {
    int32_t t = (int32_t)(row->coefficients[n] + eta - s2->fields[n]);
    t1->fields[n] = power2round(positive(centred(t)), &t0->fields[n]);
  }
  return t1;
}

// Returns tr, once each row of w holds its packed t1. It overwrites y[0].
KPLUS_INLINE const uint32_t *hash_rows(session_t *session, const void *rho) {
  uint32_t *tr = session->y[0].packed.words;
  kplus_kmac_start(&session->kmac, kKmacShake256);
  kplus_kmac_absorb(&session->kmac, rho, kRhoBytes);
  for (size_t i = 0; i < session->level->k; ++i)
    kplus_kmac_absorb(&session->kmac, &session->w[i].packed, kT1Bytes);
  kplus_kmac_finish(&session->kmac, tr, kHashWords);
  return tr;
}

void kplus_generate(session_t *session, const uint8_t *seed,
                    uint8_t *public_key, uint8_t *private_key) {
  const level_t *level = session->level;
  field_poly_t *small = &session->y[level->l].fields,
               *t0 = &session->y[0].fields;
  uint32_t seeds[2 * kHashWords];
  const uint32_t *rho = seeds, *secret_seed = seeds + kRhoBytes / 4,
                 *k_seed = secret_seed + kHashWords;

  kplus_kmac_seed(&session->kmac, kKmacShake256, seed, KPLUS_MLDSA_SEED_BYTES,
                  (uint32_t)level->l << 8 | level->k);
  kplus_kmac_finish(&session->kmac, seeds, 2 * kHashWords);
  kplus_port_declassify(rho, kRhoBytes);  // It is part of the public key.

  for (size_t j = 0; j < level->l; ++j) {
    kplus_sample_bounded(session, small, secret_seed, (uint32_t)j);
    transform_s1(session, j, small);
    if (private_key)
      kplus_pack(private_key + small_at(level, j), small, level->eta_bits);
  }
  kplus_multiply_matrix(session, (const uint8_t *)rho);

  for (size_t i = 0; i < level->k; ++i) {
    kplus_sample_bounded(session, small, secret_seed, (uint32_t)(level->l + i));
    field_poly_t *t1 = round_row(session, i, small, t0);
    // After an error the row is not t1, and could give s1 or s2 away.
    if (!kplus_session_ok(session)) return;
    kplus_port_declassify(t1, sizeof *t1);  // t1 is the public key.
    kplus_pack(public_key ? public_key + kRhoBytes + i * kT1Bytes : NULL, t1,
               kT1Bits);
    if (private_key) {
      kplus_pack(private_key + small_at(level, level->l + i), small,
                 level->eta_bits);
      kplus_pack(private_key + t0_at(level, i), t0, kDroppedBits);
    }
  }

  if (public_key) kplus_copy(public_key, rho, kRhoBytes);
  if (private_key) {
    kplus_copy(private_key, rho, kRhoBytes);
    kplus_copy(private_key + kKeyK, k_seed, kKeyTr - kKeyK);
    kplus_copy(private_key + kKeyTr, hash_rows(session, rho), kHashBytes);
  }
}

void kplus_check_derived(session_t *session, const uint8_t *key) {
  const level_t *level = session->level;
  field_poly_t *small = &session->y[level->l].fields,
               *t0 = &session->y[0].fields;
  uint32_t difference = 0;
  kplus_port_declassify(key, kRhoBytes);  // It is part of the public key.

  for (size_t j = 0; j < level->l; ++j) {
    kplus_unpack(small, key + small_at(level, j), level->eta_bits);
    transform_s1(session, j, small);
  }
  kplus_multiply_matrix(session, key);

  for (size_t i = 0; i < level->k; ++i) {
    kplus_unpack(small, key + small_at(level, level->l + i), level->eta_bits);
    kplus_pack(NULL, round_row(session, i, small, t0), kT1Bits);
    kplus_pack(NULL, t0, kDroppedBits);
    difference |=
        kplus_difference(&slot_of(t0)->packed, key + t0_at(level, i), kT0Bytes);
  }
  difference |=
      kplus_difference(hash_rows(session, key), key + kKeyTr, kHashBytes);
  // The caller is told, and a valid key always gives 0.
  if (kplus_declassified(difference != 0)) session_note(session, kKplusBadKey);
}
