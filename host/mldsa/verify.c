// Verification (FIPS 204, Algorithm 8).
//
// Branches and addresses may follow the inputs. They may still be confidential
// (section 3.6.3), so what derives from them is wiped like a secret.

#include "hints.h"
#include "matrix.h"
#include "message.h"
#include "sample.h"
#include "scheme.h"

// Starts to transform z into l slots. Returns false if it is out of range.
static bool transform_z(session_t *session, slot_t *z,
                        const uint8_t *signature) {
  const level_t *level = session->level;
  for (size_t j = 0; j < level->l; ++j) {
    ring_poly_t *poly = &z[j].ring;
    level->unpack_mask(poly, kplus_aligned(signature + signature_z(level, j),
                                           packed_bytes(level->z_bits),
                                           packed_room(poly, level->z_bits)));
    if (!level->z_in_range(poly)) return false;
    kplus_transform_column(session, z, j, poly);
  }
  return true;
}

static KPLUS_NOINLINE void challenge(session_t *session,
                                     const uint8_t *signature) {
  challenge_terms_t terms;
  kplus_sample_challenge(session, &terms, signature);
  session->backend->challenge(session, &terms);
}

KPLUS_COLD kplus_status_t kplus_verify(session_t *session,
                                       const uint8_t *public_key,
                                       const uint32_t *tr,
                                       const kplus_mldsa_message_t *message,
                                       const uint8_t *signature) {
  const level_t *level = session->level;
  const uint8_t *hints = signature + signature_z(level, level->l);
  uint32_t hash[kHashWords];  // tr, then mu, and then c~.
  kplus_session_begin(session, public_key);
  slot_t *w1 = kplus_session_take(session, 1),
         *z = kplus_session_take(session, level->l);
  if (backend_needs_slots(session->backend))
    session->challenge = kplus_session_take(session, 1);
  slot_t *row = kplus_take_row_slots(session);
  session->operand = row + 1;

  // Each piece of Ibex's work here follows a step that hides it.
  if (!transform_z(session, z, signature) || !kplus_hints_valid(level, hints))
    return kKplusInvalidSignature;
  challenge(session, signature);
  for (size_t i = 0; i < level->k; ++i) {
    kplus_multiply_row(session, &row->row, i, z, row + 1);
    session->backend->rebuild_row(
        session, w1->words + i * packed_words(level->w1_bits), &row->row,
        public_key + key_t1(i), hints_of_row(level, hints, i));
  }
  kplus_session_release(session, z);
  if (!tr && message->form != kKplusMu)
    kplus_hash_public_key(&session->kmac, level, public_key, hash);
  kplus_hash_message(&session->kmac, tr ? tr : hash, message, hash);
  kplus_hash_commitment(session, hash, hash, w1);

  KPLUS_TRY(session_status(session));
  return kplus_difference(hash, signature, level->commitment_bytes)
             ? kKplusInvalidSignature
             : kKplusOk;
}
