// Verification (FIPS 204, Algorithm 8).
//
// Branches and addresses may follow the inputs. They may still be confidential
// (section 3.6.3), so what derives from them is wiped like a secret.

#include "../narrow.h"
#include "commitment.h"
#include "encode.h"
#include "message.h"
#include "sample.h"
#include "scheme.h"

// Unpacks z + q, and returns whether z is below gamma1 - beta in size.
static bool load_z(const level_t *level, slot_t z, const uint8_t *packed) {
  const uint32_t largest =
      level_gamma1(level) - (uint32_t)level->tau * level->eta - 1;
  size_t bytes = level->z_bits * (size_t)kBytesPerBit;
  bool inside = true;
  kplus_copy(z + KPLUS_N - bytes / 4, packed, bytes);
  level->unpack_mask(z, level_gamma1(level) + KPLUS_Q);
  KPLUS_UNROLL(4)
  for (size_t n = 0; n < KPLUS_N; ++n)
    inside &= z[n] - (KPLUS_Q - largest) <= 2 * largest;
  return inside;
}

static void start_t1(session_t *session, const uint8_t *public_key, size_t i) {
  uint32_t *slot = session->y[kOperandSlot];
  kplus_unpack(slot, public_key + kRhoBytes + i * kT1Bits * kBytesPerBit,
               kT1Bits);
  narrow_pack(slot, slot, 0);
  kplus_session_start(session, kT1, slot);
}

static kplus_status_t verify_mu(session_t *session, const uint8_t *public_key,
                                const uint32_t *mu, const uint8_t *signature) {
  const level_t *level = session->level;
  const uint8_t *z = signature + level->commitment_bytes;
  const uint8_t *hints =
      signature + level->signature_bytes - level->omega - level->k;
  uint32_t hash[kHashWords], *product = session->y[kProductSlot];
  if (!kplus_hints_valid(level, hints)) return kKplusInvalidSignature;

  for (size_t j = 0; j < level->l; ++j) {
    if (!load_z(level, session->y[j], z + j * level->z_bits * kBytesPerBit))
      return kKplusInvalidSignature;
    kplus_transform_next(session, j);
  }
  kplus_multiply_matrix(session, public_key);
  kplus_sample_challenge(session, session->y[kChallengeSlot], signature);
  session_row(session, level->k - 1u);
  kplus_session_start(session, kPublicChallenge, session->y[kChallengeSlot]);
  kplus_session_finish(session, NULL);

  kplus_kmac_start(&session->kmac, kKmacShake256);
  kplus_kmac_absorb(&session->kmac, mu, kHashBytes);
  start_t1(session, public_key, 0);
  for (size_t i = 0, next_hint = 0; i < level->k; ++i) {
    uint32_t *w = session->w[i];
    kplus_session_finish(session, product);
    if (!session_ok(session)) break;
    if (i + 1 < level->k) start_t1(session, public_key, i + 1);
    KPLUS_UNROLL(2)
    for (size_t n = 0; n < KPLUS_N; ++n) {
      // |c t1| is below 2^16.
      w[n] = positive(centred((
          int32_t)(w[n] - ((product[n] - KPLUS_WIDE_OFFSET) << kDroppedBits))));
    }
    kplus_decompose_all(level, w);
    for (; next_hint < hints[level->omega + i]; ++next_hint) {
      w[hints[next_hint]] = use_hint(level->rounding, w[hints[next_hint]]);
    }
    kplus_absorb_high(session, w);
  }
  kplus_kmac_finish(&session->kmac, hash, level->commitment_bytes / 4u);
  KPLUS_TRY(session_status(session));
  return kplus_difference(hash, signature, level->commitment_bytes)
             ? kKplusInvalidSignature
             : kKplusOk;
}

kplus_status_t kplus_verify(session_t *session, const uint8_t *public_key,
                            const kplus_mldsa_message_t *message,
                            const uint8_t *signature) {
  uint32_t hash[kHashWords];  // tr, and then mu.
  if (message->form != kKplusMu)
    kplus_hash_public_key(&session->kmac, session->level, public_key, hash);
  kplus_hash_message(&session->kmac, hash, message, hash);
  KPLUS_TRY(session_status(session));
  return verify_mu(session, public_key, hash, signature);
}
