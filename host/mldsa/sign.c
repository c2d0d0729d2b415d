// Signing (FIPS 204, Algorithm 7).
//
// The checks run in the order r0, z, t0 and hints, and an attempt stops at the
// first polynomial that fails. The chance that a given one fails does not
// depend on the key, so that is public.

#include "../narrow.h"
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
  return level->eta == KPLUS_PAIRED_BOUND ? 2 : 1;
}

// Unpacks the slot that starts with polynomial `first`. Returns 0 if it is
// valid.
static uint32_t unpack_small(const level_t *level, const uint8_t *key,
                             size_t first, slot_t slot) {
  size_t in_key = first < level->k ? level->l + first : first - level->k;
  size_t count = first + 1 == (size_t)level->k + level->l ? 1 : per_slot(level);
  return kplus_unpack_small(
      level, slot, key + kKeyS1 + in_key * level->eta_bits * kBytesPerBit,
      count);
}

static void prepare_small(const session_t *session, slot_t slot) {
  if (session->backend->prepare)
    session->backend->prepare(session->level, slot);
}

static uint32_t *small_slot(const session_t *session, size_t first) {
  return session->small
             ? session->small[first >> (per_slot(session->level) - 1)]
             : session->y[kOperandSlot];
}

void kplus_load_secrets(session_t *session, const uint8_t *key) {
  const level_t *level = session->level;
  uint32_t invalid = 0;
  if (session->small)
    session->secret_bytes += level->small_slots * sizeof(slot_t);
  for (size_t first = 0; first < (size_t)level->k + level->l;
       first += per_slot(level)) {
    uint32_t *slot = small_slot(session, first);
    invalid |= unpack_small(level, key, first, slot);
    if (session->small) prepare_small(session, slot);
  }
  // The caller is told, and a valid key always gives 0.
  if (kplus_declassified(invalid != 0)) session_note(session, kKplusBadKey);
}

static void start_small(const signer_t *signer, size_t first) {
  session_t *session = signer->session;
  uint32_t *slot = small_slot(session, first);
  if (!session->small) {
    unpack_small(session->level, signer->key, first, slot);
    prepare_small(session, slot);
  }
  kplus_session_start(session, kSmall, slot);
}

static void start_t0(const signer_t *signer, size_t i) {
  session_t *session = signer->session;
  const level_t *level = session->level;
  uint32_t *slot = session->y[kOperandSlot];
  size_t from_end = (level->k - i) * kDroppedBits * kBytesPerBit;
  kplus_unpack(slot, signer->key + level->private_key_bytes - from_end,
               kDroppedBits);
  // The key holds 2^12 - t0, so the product will be -c t0.
  narrow_pack(slot, slot, KPLUS_NARROW_OFFSET - (1 << (kDroppedBits - 1)));
  kplus_session_start(session, kT0, slot);
}

// w = A y, its hash, and the challenge.
static void commit(signer_t *signer) {
  session_t *session = signer->session;
  const level_t *level = session->level;
  uint32_t hash[kHashWords];
  for (size_t j = 0; j < level->l; ++j) {
    kplus_sample_mask(session, session->y[j], signer->mask_seed,
                      signer->counter + (uint32_t)j, KPLUS_Q);
    kplus_transform_next(session, j);
  }
  kplus_multiply_matrix(session, signer->key);
  kplus_kmac_start(&session->kmac, kKmacShake256);
  kplus_kmac_absorb(&session->kmac, signer->mu, kHashBytes);
  for (size_t i = 0; i < level->k; ++i) {
    kplus_decompose_all(level, session_row(session, i));
    kplus_absorb_high(session, session->w[i]);
  }
  kplus_kmac_finish(&session->kmac, hash, level->commitment_bytes / 4u);
  kplus_sample_challenge(session, session->y[kChallengeSlot], hash);
  kplus_session_start(session, kSecretChallenge, session->y[kChallengeSlot]);
  kplus_copy(signer->signature, hash, level->commitment_bytes);
  kplus_session_finish(session, NULL);
}

// Takes c s2 off the low parts of w, and packs z. Each product is computed
// while the one before it is checked.
static bool respond(signer_t *signer) {
  session_t *session = signer->session;
  const level_t *level = session->level;
  const size_t count = (size_t)level->k + level->l, step = per_slot(level);
  const uint32_t gamma1 = level_gamma1(level);
  uint32_t *product = session->y[kProductSlot], *z = session->y[kSpareSlot];
  start_small(signer, 0);
  for (size_t i = 0; i < count; ++i) {
    unsigned which = (unsigned)(i & (step - 1));
    if (which == 0) {
      kplus_session_finish(session, product);
      // Without its product, z would be the mask itself.
      if (!session_ok(session)) return false;
      if (i + step < count) {
        start_small(signer, i + step);
      } else {
        start_t0(signer, 0);
      }
    }
    uint32_t inside;
    if (i < level->k) {
      inside = level->add_small(session->w[i], product, which,
                                level->rounding.gamma2);
    } else {
      // y is sampled again, not kept. The signature holds gamma1 - z.
      kplus_sample_mask(session, z, signer->mask_seed,
                        signer->counter + (uint32_t)(i - level->k), 0);
      KPLUS_UNROLL(4)
      for (size_t n = 0; n < KPLUS_N; ++n) z[n] = gamma1 - z[n];
      inside = level->add_small(z, product, which, gamma1);
    }
    if (!kplus_declassified(inside)) {  // See the head of this file.
      kplus_session_finish(session, NULL);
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
  uint32_t *product = session->y[kProductSlot], ones = 0, too_large = 0;
  for (size_t i = 0; i < level->k; ++i) {
    kplus_session_finish(session, product);
    if (i + 1 < level->k) start_t0(signer, i + 1);
    for (uint32_t *w = session->w[i], *next = product;
         next != product + KPLUS_N; ++w, ++next) {
      uint32_t ct0 = KPLUS_WIDE_OFFSET - *next;
      too_large |= ct0 + rounding.gamma2 - 1 >= 2 * rounding.gamma2 - 1;
      ones += *w = make_hint(rounding, *w, ct0);
    }
  }
  // Both depend only on c, t0 and A z - c t, which need not be secret.
  if (kplus_declassified(too_large | (ones > level->omega)) ||
      !session_ok(session))
    return false;
  // The attempt is accepted, so its hints and its signature are public.
  kplus_port_declassify(session->w, level->k * sizeof(slot_t));
  kplus_pack_hints(
      level,
      signer->signature + level->signature_bytes - level->omega - level->k,
      (const slot_t *)session->w);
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

  for (signer.counter = 0; session_ok(session); signer.counter += level->l) {
    if (signer.counter == kMaxAttempts * (uint32_t)level->l) {
      session_note(session, kKplusTooManyAttempts);
      break;
    }
    commit(&signer);
    if (session_ok(session) && respond(&signer) && hint(&signer)) break;
  }
}
