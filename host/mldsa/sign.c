// Signing (FIPS 204, Algorithm 7).
//
// The checks run in the order r0, z, t0 and hints, and an attempt stops at the
// first polynomial that fails. The chance that a given one fails does not
// depend on the key, so that is public.

#include "commitment.h"
#include "encode.h"
#include "message.h"
#include "sample.h"
#include "scheme.h"

// FIPS 204, Appendix C, allows any limit from 814. The mask's 16-bit counter
// cannot wrap before this one.
enum { kMaxAttempts = 1000 };

const uint8_t kplus_mldsa_deterministic[KPLUS_MLDSA_RANDOM_BYTES] = {0};

typedef struct signer {
  session_t *session;
  const uint8_t *key;
  uint8_t *signature;
  uint32_t mu[kHashWords], mask_seed[kHashWords];
  uint32_t counter;  // kappa.
} signer_t;

// The polynomials of s2 and then s1 are numbered from 0, and k is even.
static size_t per_slot(const level_t *level) {
  return level_pairs(level) ? 2 : 1;
}

// Unpacks the slot that starts with polynomial `first`. Returns 0 if it is
// valid.
static uint32_t unpack_small(const level_t *level, const uint8_t *key,
                             size_t first, narrow_poly_t *out) {
  size_t in_key = first < level->k ? level->l + first : first - level->k;
  size_t count = first + 1 == (size_t)level->k + level->l ? 1 : per_slot(level);
  return kplus_unpack_small(
      level, out, key + kKeyS1 + in_key * level->eta_bits * kBytesPerBit,
      count);
}

static slot_t *small_slot(const session_t *session, size_t first) {
  return session->small
             ? &session->small[first >> (per_slot(session->level) - 1)]
             : &session->y[kOperandSlot];
}

void kplus_load_secrets(session_t *session, const uint8_t *key) {
  const level_t *level = session->level;
  uint32_t invalid = 0;
  if (session->small)
    session->secret_bytes += level->small_slots * sizeof(slot_t);
  for (size_t first = 0; first < (size_t)level->k + level->l;
       first += per_slot(level)) {
    narrow_poly_t *small = &small_slot(session, first)->narrow;
    invalid |= unpack_small(level, key, first, small);
    if (session->small) session_prepare(session, small);
  }
  // The caller is told, and a valid key always gives 0.
  if (kplus_declassified(invalid != 0)) session_note(session, kKplusBadKey);
}

static void start_small(const signer_t *signer, size_t first) {
  session_t *session = signer->session;
  slot_t *slot = small_slot(session, first);
  if (!session->small) {
    unpack_small(session->level, signer->key, first, &slot->narrow);
    session_prepare(session, &slot->narrow);
  }
  session_start_small(session, &slot->prepared);
}

static void start_t0(const signer_t *signer, size_t i) {
  session_t *session = signer->session;
  const level_t *level = session->level;
  field_poly_t *t0 = &session->y[kOperandSlot].fields;
  size_t from_end = (level->k - i) * kDroppedBits * kBytesPerBit;
  kplus_unpack(t0, signer->key + level->private_key_bytes - from_end,
               kDroppedBits);
  // The key holds 2^12 - t0, so the product will be -c t0.
  session_start_t0(session, narrow_fields(t0, KPLUS_NARROW_OFFSET -
                                                  (1 << (kDroppedBits - 1))));
}

// w = A y, its hash, and the challenge.
static void commit(signer_t *signer) {
  session_t *session = signer->session;
  const level_t *level = session->level;
  uint32_t hash[kHashWords];
  for (size_t j = 0; j < level->l; ++j) {
    kplus_sample_mask(session, &session->y[j].ring, signer->mask_seed,
                      signer->counter + (uint32_t)j, KPLUS_Q);
    kplus_transform_next(session, j);
  }
  kplus_multiply_matrix(session, signer->key);
  kplus_kmac_start(&session->kmac, kKmacShake256);
  kplus_kmac_absorb(&session->kmac, signer->mu, kHashBytes);
  for (size_t i = 0; i < level->k; ++i) {
    kplus_absorb_high(session,
                      kplus_decompose_all(level, session_row(session, i)));
  }
  kplus_kmac_finish(&session->kmac, hash, level->commitment_bytes / 4u);
  kplus_sample_challenge(session, session_challenge(session), hash);
  session_start_secret_challenge(session);
  kplus_copy(signer->signature, hash, level->commitment_bytes);
  session_finish_unread(session);
}

// Samples y[j] again, since it was not kept. Returns gamma1 - y[j], because the
// signature holds gamma1 - z.
static field_poly_t *mask_fields(const signer_t *signer, size_t j) {
  session_t *session = signer->session;
  const uint32_t gamma1 = level_gamma1(session->level);
  slot_t *slot = &session->y[kSpareSlot];
  kplus_sample_mask(session, &slot->ring, signer->mask_seed,
                    signer->counter + (uint32_t)j, 0);
  KPLUS_UNROLL(4)
  for (size_t n = 0; n < KPLUS_N; ++n)
    slot->fields.fields[n] = gamma1 - slot->ring.coefficients[n];
  return &slot->fields;
}

// Takes c s2 off the low parts of w, and packs z. Each product is computed
// while the one before it is checked.
static bool respond(signer_t *signer) {
  session_t *session = signer->session;
  const level_t *level = session->level;
  const size_t count = (size_t)level->k + level->l, step = per_slot(level);
  const narrow_poly_t *product = NULL;
  field_poly_t *z = NULL;
  start_small(signer, 0);
  for (size_t i = 0; i < count; ++i) {
    unsigned which = (unsigned)(i & (step - 1));
    if (which == 0) {
      product = session_finish_small(session);
      // Without its product, z would be the mask itself.
      if (!kplus_session_ok(session)) return false;
      if (i + step < count) {
        start_small(signer, i + step);
      } else {
        start_t0(signer, 0);
      }
    }
    uint32_t inside;
    if (i < level->k) {
      inside = level->add_small(session->w[i].decomposed.parts, product, which,
                                level->rounding.gamma2);
    } else {
      z = mask_fields(signer, i - level->k);
      inside = level->add_small(z->fields, product, which, level_gamma1(level));
    }
    if (!kplus_declassified(inside)) {  // See the head of this file.
      session_finish_unread(session);
      return false;
    }
    if (i >= level->k) {
      size_t offset = level->commitment_bytes +
                      (i - level->k) * level->z_bits * kBytesPerBit;
      kplus_pack(signer->signature + offset, z, level->z_bits);
    }
  }
  return true;
}

// Replaces w by the hints, and packs them. The first c t0 is under way.
static bool hint(signer_t *signer) {
  session_t *session = signer->session;
  const level_t *level = session->level;
  const rounding_t rounding = level->rounding;
  uint32_t ones = 0, too_large = 0;
  for (size_t i = 0; i < level->k; ++i) {
    const wide_poly_t *product = session_finish_wide(session);
    slot_t *w = &session->w[i];
    if (i + 1 < level->k) start_t0(signer, i + 1);
    for (size_t n = 0; n < KPLUS_N; ++n) {
      uint32_t ct0 = KPLUS_WIDE_OFFSET - product->words[n];
      too_large |= ct0 + rounding.gamma2 - 1 >= 2 * rounding.gamma2 - 1;
      ones += w->hints.bits[n] =
          make_hint(rounding, w->decomposed.parts[n], ct0);
    }
  }
  // Both depend only on c, t0 and A z - c t, which need not be secret.
  if (kplus_declassified(too_large | (ones > level->omega)) ||
      !kplus_session_ok(session))
    return false;
  // The attempt is accepted, so its hints and its signature are public.
  kplus_port_declassify(session->w, level->k * sizeof(slot_t));
  kplus_pack_hints(
      level,
      signer->signature + level->signature_bytes - level->omega - level->k,
      &session->w->hints);
  kplus_port_declassify(signer->signature, level->signature_bytes);
  return true;
}

void kplus_sign(session_t *session, const uint8_t *key,
                const kplus_mldsa_message_t *message, const uint8_t *random,
                uint8_t *signature) {
  const level_t *level = session->level;
  signer_t signer;
  signer.session = session;
  signer.key = key;
  signer.signature = signature;
  kplus_port_declassify(key,
                        kRhoBytes);  // rho and tr belong to the public key.
  kplus_port_declassify(key + kKeyTr, kHashBytes);
  kplus_hash_message(&session->kmac, key + kKeyTr, message, signer.mu);
  kplus_kmac_start(&session->kmac, kKmacShake256);
  kplus_kmac_absorb(&session->kmac, key + kKeyK, kKeyTr - kKeyK);
  kplus_kmac_absorb(&session->kmac, random, KPLUS_MLDSA_RANDOM_BYTES);
  kplus_kmac_absorb(&session->kmac, signer.mu, kHashBytes);
  kplus_kmac_finish(&session->kmac, signer.mask_seed, kHashWords);

  for (signer.counter = 0; kplus_session_ok(session);
       signer.counter += level->l) {
    if (signer.counter == kMaxAttempts * (uint32_t)level->l) {
      session_note(session, kKplusTooManyAttempts);
      break;
    }
    commit(&signer);
    if (kplus_session_ok(session) && respond(&signer) && hint(&signer)) break;
  }
}
