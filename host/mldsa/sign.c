// Signing (FIPS 204, Algorithm 7).
//
// The checks run in the order r0, z, t0 and hints, and an attempt stops at the
// first polynomial that fails. The chance that a given one fails does not
// depend on the key, so that is public.

#include "hints.h"
#include "matrix.h"
#include "message.h"
#include "sample.h"
#include "scheme.h"

// FIPS 204, Appendix C, allows any limit from 814. The mask's 16-bit counter
// cannot wrap before this one.
enum { kMaxAttempts = 1000 };

// Once A y is done, the slots of the transformed y have these uses.
enum { kChallengeSlot, kOperandSlot, kProductSlot, kMaskSlot };

const uint8_t kplus_mldsa_deterministic[KPLUS_MLDSA_RANDOM_BYTES] = {0};

typedef struct signer {
  session_t *session;
  uint8_t *signature;
  uint32_t mu[kHashWords], mask_seed[kHashWords];
  uint32_t counter;  // kappa.

  slot_t *w1;  // The packed rows of w1, and later the hints' bitmaps.
  slot_t *w;   // k slots.
  slot_t *y;   // l slots, for its transform.
  // The first `kept` polynomials of y stay here, as far as there is room. The
  // others are sampled again when z needs them.
  slot_t *masks;
  size_t kept;
  // With one slot more, the next attempt's y[0] is sampled there while the
  // backend works. It then changes places with `first_mask`.
  slot_t *first_mask, *next_mask;
} signer_t;

static void take_slots(signer_t *signer) {
  session_t *session = signer->session;
  const level_t *level = session->level;
  const size_t l = level->l, pairs = (level->k + l + 1) / 2;
  const bool needs_slots = backend_needs_slots(session->backend);
  signer->w1 = kplus_session_take(session, 1);
  signer->w = kplus_session_take(session, level->k);
  signer->y = kplus_session_take(session, l);
  session->challenge = signer->y + kChallengeSlot;
  session->operand = signer->y + kOperandSlot;
  session->product = signer->y + kProductSlot;
  session->secrets = NULL;
  session->transformed = 0;
  if (needs_slots && session_room(session) >= pairs)
    session->secrets = kplus_session_take(session, pairs);
  signer->kept = session_room(session) < l ? session_room(session) : l;
  signer->first_mask = signer->masks =
      kplus_session_take(session, signer->kept);
  signer->next_mask = NULL;
  if (!needs_slots && session_room(session))
    signer->next_mask = kplus_session_take(session, 1);
}

// Where y[j] is, if it is kept. Otherwise it is in `instead`.
static ring_poly_t *mask(const signer_t *signer, size_t j, slot_t *instead) {
  if (j >= signer->kept) return &instead->ring;
  return j ? &signer->masks[j].ring : &signer->first_mask->ring;
}

// Samples y[j]. From l on, that belongs to the next attempt.
static void sample_mask(const signer_t *signer, ring_poly_t *y, size_t j) {
  kplus_sample_mask(signer->session, y, signer->mask_seed,
                    signer->counter + (uint32_t)j);
}

// w = A y, decomposed.
static void commit(signer_t *signer) {
  session_t *session = signer->session;
  const level_t *level = session->level;
  const bool sampled_ahead = signer->next_mask && signer->counter;
  if (sampled_ahead) {
    slot_t *old = signer->first_mask;
    signer->first_mask = signer->next_mask;
    signer->next_mask = old;
  }
  for (size_t j = 0; j < level->l; ++j) {
    ring_poly_t *y = mask(signer, j, &signer->y[j]);
    if (j || !sampled_ahead) sample_mask(signer, y, j);
    kplus_transform_column(session, signer->y, j, y);
  }
  for (size_t i = 0; i < level->k; ++i) {
    // The slot after a row is free. After the last row comes y[0].
    slot_t *row = &signer->w[i];
    kplus_multiply_row(session, &row->row, i, signer->y, row + 1);
    session->backend->commit_row(
        session, signer->w1->words + i * packed_words(level->w1_bits),
        &row->row);
  }
  if (signer->next_mask)
    sample_mask(signer, &signer->next_mask->ring, level->l);
}

// c~, which starts the signature, and c.
static KPLUS_NOINLINE void challenge(const signer_t *signer) {
  session_t *session = signer->session;
  uint32_t hash[kHashWords];
  challenge_terms_t terms;
  kplus_hash_commitment(session, hash, signer->mu, signer->w1);
  kplus_sample_challenge(session, &terms, hash);
  session->backend->challenge(session, &terms);
  kplus_copy(signer->signature, hash, session->level->commitment_bytes);
}

static void store_z(const signer_t *signer, size_t j, ring_poly_t *z) {
  const level_t *level = signer->session->level;
  level->pack_z(z);
  kplus_copy(signer->signature + signature_z(level, j), z,
             packed_bytes(level->z_bits));
}

// Takes c s2 off the low parts of w, and adds c s1 to y. Returns whether both
// pass. A z whose slot is needed again goes into the signature at once.
static bool respond(const signer_t *signer) {
  session_t *session = signer->session;
  const level_t *level = session->level;
  for (size_t i = 0; i < (size_t)level->k + level->l; ++i) {
    const size_t j = i - level->k;
    ring_poly_t *z = NULL;
    if (i >= level->k) {
      z = mask(signer, j, &signer->y[kMaskSlot]);
      if (j >= signer->kept) sample_mask(signer, z, j);
    }
    const response_t response = session->backend->respond(session, i);
    // Without its product, z would be the mask itself.
    if (!kplus_session_ok(session)) return false;
    const uint32_t inside = z ? level->add_to_mask(z, response)
                              : level->add_to_low(&signer->w[i].low, response);
    if (!kplus_declassified(inside))
      return false;  // See the head of this file.
    if (z && j >= signer->kept) store_z(signer, j, z);
  }
  return true;
}

// Completes the signature, and returns whether the hints pass. They nearly
// always do, so the rest of z is packed while the backend works.
static bool hint(const signer_t *signer) {
  session_t *session = signer->session;
  const level_t *level = session->level;
  uint32_t *bitmaps = signer->w1->words, ones = 0, inside = 1;
  for (size_t i = 0; i < level->k; ++i) {
    if (i < signer->kept) store_z(signer, i, mask(signer, i, NULL));
    inside &= level->make_hints(bitmaps + i * kBitmapWords, &signer->w[i].low,
                                session->backend->hint(session, i));
  }
  const size_t words = (size_t)level->k * kBitmapWords;
  for (size_t i = 0; i < words; ++i) ones += count_ones(bitmaps[i]);
  // Both depend only on c, t0 and A z - c t, which need not be secret.
  if (!kplus_declassified(inside & (ones <= level->omega)) ||
      !kplus_session_ok(session))
    return false;
  // The attempt is accepted, so its hints and its signature are public.
  kplus_port_declassify(bitmaps, 4 * words);
  kplus_pack_hints(level, signer->signature + signature_z(level, level->l),
                   bitmaps);
  kplus_port_declassify(signer->signature, level->signature_bytes);
  return true;
}

KPLUS_COLD void kplus_sign(session_t *session, const uint8_t *key,
                           const kplus_mldsa_message_t *message,
                           const uint8_t *random, uint8_t *signature) {
  const level_t *level = session->level;
  signer_t signer;
  signer.session = session;
  signer.signature = signature;
  // rho and tr belong to the public key.
  kplus_port_declassify(key, kRhoBytes);
  kplus_port_declassify(key + kKeyTr, kHashBytes);
  kplus_session_begin(session, key);
  session->private_key = key;
  take_slots(&signer);

  kplus_hash_message(&session->kmac, key + kKeyTr, message, signer.mu);
  kplus_kmac_start(&session->kmac, kKmacShake256);
  kplus_kmac_absorb(&session->kmac, key + kKeyK, kKeyTr - kKeyK);
  kplus_kmac_absorb(&session->kmac, random, KPLUS_MLDSA_RANDOM_BYTES);
  kplus_kmac_absorb(&session->kmac, signer.mu, kHashBytes);
  kplus_kmac_finish(&session->kmac, signer.mask_seed, kHashWords);

  for (signer.counter = 0; kplus_session_ok(session);
       signer.counter += level->l) {
    if (signer.counter == kMaxAttempts * (uint32_t)level->l) {
      kplus_session_note(session, kKplusTooManyAttempts);
      break;
    }
    commit(&signer);
    challenge(&signer);
    if (respond(&signer) && hint(&signer)) break;
  }
}
