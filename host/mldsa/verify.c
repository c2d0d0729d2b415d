// Verification (FIPS 204, Algorithm 8).
//
// Branches and addresses may follow the inputs. They may still be confidential
// (section 3.6.3), so what derives from them is wiped like a secret.

#include "commitment.h"
#include "encode.h"
#include "message.h"
#include "sample.h"
#include "scheme.h"

// Unpacks z + q, and returns whether z is below gamma1 - beta in size.
static bool load_z(const level_t *level, ring_poly_t *z,
                   const uint8_t *packed) {
  const uint32_t largest =
      level_gamma1(level) - (uint32_t)level->tau * level->eta - 1;
  size_t bytes = level->z_bits * (size_t)kBytesPerBit;
  bool inside = true;
  kplus_copy(level_packed_mask(level, z), packed, bytes);
  level->unpack_mask(z, level_gamma1(level) + KPLUS_Q);
  KPLUS_UNROLL(4)
  for (size_t n = 0; n < KPLUS_N; ++n)
    inside &= z->coefficients[n] - (KPLUS_Q - largest) <= 2 * largest;
  return inside;
}

static void start_t1(session_t *session, const uint8_t *public_key, size_t i) {
  field_poly_t *t1 = &session->y[kOperandSlot].fields;
  kplus_unpack(t1, public_key + kRhoBytes + i * kT1Bits * kBytesPerBit,
               kT1Bits);
  session_start_t1(session, narrow_fields(t1, 0));
}

static kplus_status_t verify_mu(session_t *session, const uint8_t *public_key,
                                const uint32_t *mu, const uint8_t *signature) {
  const level_t *level = session->level;
  const uint8_t *z = signature + level->commitment_bytes;
  const uint8_t *hints =
      signature + level->signature_bytes - level->omega - level->k;
  uint32_t hash[kHashWords];
  if (!kplus_hints_valid(level, hints)) return kKplusInvalidSignature;

  for (size_t j = 0; j < level->l; ++j) {
    if (!load_z(level, &session->y[j].ring,
                z + j * level->z_bits * kBytesPerBit))
      return kKplusInvalidSignature;
    kplus_transform_next(session, j);
  }
  kplus_multiply_matrix(session, public_key);
  kplus_sample_challenge(session, session_challenge(session), signature);
  session_row(session, level->k - 1u);
  session_start_public_challenge(session);
  session_finish_unread(session);

  kplus_kmac_start(&session->kmac, kKmacShake256);
  kplus_kmac_absorb(&session->kmac, mu, kHashBytes);
  start_t1(session, public_key, 0);
  for (size_t i = 0, next_hint = 0; i < level->k; ++i) {
    ring_poly_t *w = &session->w[i].ring;
    const wide_poly_t *product = session_finish_wide(session);
    if (!kplus_session_ok(session)) break;
    if (i + 1 < level->k) start_t1(session, public_key, i + 1);
    KPLUS_UNROLL(2)
    for (size_t n = 0; n < KPLUS_N; ++n) {
      // |c t1| is below 2^16.
      uint32_t ct1 = product->words[n] - KPLUS_WIDE_OFFSET;
      w->coefficients[n] = positive(
          centred((int32_t)(w->coefficients[n] - (ct1 << kDroppedBits))));
    }
    decomposed_poly_t *decomposed = kplus_decompose_all(level, w);
    for (; next_hint < hints[level->omega + i]; ++next_hint) {
      uint32_t *parts = &decomposed->parts[hints[next_hint]];
      *parts = use_hint(level->rounding, *parts);
    }
    kplus_absorb_high(session, decomposed);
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
