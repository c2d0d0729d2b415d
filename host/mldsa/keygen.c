// Key generation (FIPS 204, Algorithm 6).

#include "encode.h"
#include "sample.h"

static uint8_t *at(uint8_t *key, size_t offset) {
  return key ? key + offset : NULL;
}

KPLUS_NOINLINE void kplus_generate(session_t *session, const uint8_t *seed,
                                   uint8_t *public_key, uint8_t *private_key) {
  const level_t *level = session->level;
  const size_t small_bytes = level->eta_bits * (size_t)kBytesPerBit;
  const size_t s2_at = kKeyS1 + level->l * small_bytes,
               t0_at = s2_at + level->k * small_bytes;
  const uint32_t eta = level->eta;
  kplus_shake_t *shake = &session->shake;
  uint32_t seeds[2 * kHashWords], *spare = session->y[level->l];
  const uint32_t *rho = seeds, *secret_seed = seeds + kRhoBytes / 4,
                 *k_seed = secret_seed + kHashWords;

  kplus_shake_seed(shake, kShake256, seed, KPLUS_MLDSA_SEED_BYTES,
                   (uint32_t)level->l << 8 | level->k);
  kplus_shake_finish(shake, seeds, 2 * kHashWords);
  kplus_port_declassify(rho, kRhoBytes);  // It is part of the public key.

  for (size_t j = 0; j < level->l; ++j) {
    kplus_sample_bounded(session, spare, secret_seed, (uint32_t)j);
    KPLUS_UNROLL(4)
    for (size_t n = 0; n < KPLUS_N; ++n)
      session->y[j][n] = KPLUS_Q + eta - spare[n];
    kplus_transform_next(session, j);
    if (private_key)
      kplus_pack(private_key + kKeyS1 + j * small_bytes, spare,
                 level->eta_bits);
  }
  kplus_multiply_matrix(session, (const uint8_t *)rho);

  uint32_t *t0 = session->y[0];
  for (size_t i = 0; i < level->k; ++i) {
    kplus_sample_bounded(session, spare, secret_seed, (uint32_t)(level->l + i));
    uint32_t *t = session_row(session, i);
    KPLUS_UNROLL(2)
    for (size_t n = 0; n < KPLUS_N; ++n) {
      t[n] = power2round(positive(centred((int32_t)(t[n] + eta - spare[n]))),
                         &t0[n]);
    }
    kplus_port_declassify(t, sizeof(slot_t));  // t1 is the public key.
    kplus_pack(at(public_key, kRhoBytes + i * kT1Bits * kBytesPerBit), t,
               kT1Bits);
    if (private_key) {
      kplus_pack(private_key + s2_at + i * small_bytes, spare, level->eta_bits);
      kplus_pack(private_key + t0_at + i * kDroppedBits * kBytesPerBit, t0,
                 kDroppedBits);
    }
  }

  if (public_key) kplus_copy(public_key, rho, kRhoBytes);
  if (private_key) {
    kplus_shake_start(shake, kShake256);
    kplus_shake_absorb(shake, rho, kRhoBytes);
    for (size_t i = 0; i < level->k; ++i)
      kplus_shake_absorb(shake, session->w[i], kT1Bits * kBytesPerBit);
    kplus_shake_finish(shake, spare, kHashWords);
    kplus_copy(private_key, rho, kRhoBytes);
    kplus_copy(private_key + kKeyK, k_seed, kKeyTr - kKeyK);
    kplus_copy(private_key + kKeyTr, spare, kHashBytes);
  }
}

kplus_status_t kplus_mldsa_keygen(const kplus_mldsa_t *mldsa,
                                  const uint8_t seed[KPLUS_MLDSA_SEED_BYTES],
                                  uint8_t *public_key, uint8_t *private_key) {
  session_t session;
  kplus_session_open(&session, mldsa, 0);
  if (session_ok(&session))
    kplus_generate(&session, seed, public_key, private_key);
  kplus_status_t status = kplus_session_close(&session, mldsa);
  if (status != kKplusOk) {
    kplus_wipe(public_key, mldsa->level->public_key_bytes);
    kplus_wipe(private_key, mldsa->level->private_key_bytes);
  }
  kplus_wipe_stack();
  return status;
}
