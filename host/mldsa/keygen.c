// Key generation (FIPS 204, Algorithm 6), and the check of an expanded key,
// which repeats it from the key's own rho, s1 and s2.

#include "matrix.h"
#include "scheme.h"

// Where s1 and s2 come from. With a seed they are sampled, and copied to
// `generated` unless that is NULL. Without one they are those of `stored`.
typedef struct secrets {
  const uint32_t *seed;
  uint8_t *generated;
  const uint8_t *stored;
  uint32_t room[kMaxSecretWords];
} secrets_t;

// Polynomial i of s1 and then s2, packed. It lasts to the next call.
static const kplus_word_t *secret(session_t *session, secrets_t *secrets,
                                  size_t i) {
  const size_t at = key_secret(session->level, i),
               bytes = packed_bytes(session->level->eta_bits);
  if (!secrets->seed)
    return kplus_aligned(secrets->stored + at, bytes, secrets->room);
  session->level->sample_secret(&session->kmac, secrets->room, secrets->seed,
                                (uint32_t)i);
  if (secrets->generated)
    kplus_copy(secrets->generated + at, secrets->room, bytes);
  return secrets->room;
}

// Returns the k rows of t = A s1 + s2. The backend is still at work on the
// last.
static const key_row_t *derive(session_t *session, const uint8_t *rho,
                               secrets_t *secrets) {
  const level_t *level = session->level;
  kplus_session_begin(session, rho);
  key_row_t *t = (key_row_t *)kplus_session_take(
      session,
      (level->k * sizeof(key_row_t) + sizeof(slot_t) - 1) / sizeof(slot_t));
  slot_t *s1 = kplus_session_take(session, level->l),
         *row = kplus_take_row_slots(session);
  session->operand = row + 1;

  for (size_t j = 0; j < level->l; ++j) {
    level->unpack_secret(&s1[j].ring, secret(session, secrets, j));
    kplus_transform_column(session, s1, j, &s1[j].ring);
  }
  for (size_t i = 0; i < level->k; ++i) {
    const kplus_word_t *s2 = secret(session, secrets, level->l + i);
    kplus_multiply_row(session, &row->row, i, s1, row + 1);
    session->backend->key_row(session, &t[i], &row->row, (const uint8_t *)s2);
  }
  kplus_session_release(session, s1);
  return t;
}

// Starts the stream whose hash is tr.
static void start_tr(session_t *session) {
  kplus_kmac_start(&session->kmac, kKmacShake256);
  kplus_kmac_absorb(&session->kmac, session->rho, kRhoBytes);
}

// Waits for row i if need be, and adds its t1 to that stream. After an error
// the row is not t1, and could give s1 or s2 away, so this returns false.
static bool absorb_row(session_t *session, const key_row_t *t, size_t i) {
  if (i + 1 == session->level->k) session_settle(session);
  if (!kplus_session_ok(session)) return false;
  kplus_kmac_absorb(&session->kmac, t[i].t1, sizeof t[i].t1);
  return true;
}

KPLUS_COLD void kplus_generate(session_t *session, const uint8_t *seed,
                               uint8_t *public_key, uint8_t *private_key) {
  const level_t *level = session->level;
  uint32_t seeds[2 * kHashWords];
  const uint8_t *rho = (const uint8_t *)seeds;
  uint32_t *secret_seed = seeds + kRhoBytes / 4;
  secrets_t secrets;
  secrets.seed = secret_seed;
  secrets.generated = private_key;

  kplus_kmac_seed(&session->kmac, kKmacShake256, seed, KPLUS_MLDSA_SEED_BYTES,
                  (uint32_t)level->l << 8 | level->k);
  kplus_kmac_finish(&session->kmac, seeds, 2 * kHashWords);
  kplus_port_declassify(rho, kRhoBytes);  // It is part of the public key.
  const key_row_t *t = derive(session, rho, &secrets);

  start_tr(session);
  for (size_t i = 0; i < level->k && absorb_row(session, t, i); ++i) {
    kplus_port_declassify(t[i].t1, sizeof t[i].t1);  // t1 is the public key.
    if (public_key) kplus_copy(public_key + key_t1(i), t[i].t1, sizeof t[i].t1);
    if (private_key)
      kplus_copy(private_key + key_t0(level, i), t[i].t0, sizeof t[i].t0);
  }
  uint32_t *tr = secret_seed;  // That seed has done its work.
  kplus_kmac_finish(&session->kmac, tr, kHashWords);
  if (public_key) kplus_copy(public_key, rho, kRhoBytes);
  if (private_key) {
    kplus_copy(private_key, rho, kRhoBytes);
    kplus_copy(private_key + kKeyK, tr + kHashWords, kKeyTr - kKeyK);
    kplus_copy(private_key + kKeyTr, tr, kHashBytes);
  }
}

// Notes kKplusBadKey unless `damage` is 0. The caller is told, and a valid key
// always gives 0.
static void refuse_if(session_t *session, uint32_t damage) {
  if (kplus_declassified(damage != 0))
    kplus_session_note(session, kKplusBadKey);
}

KPLUS_WORD_ALIGNED void kplus_check_secrets(session_t *session,
                                            const uint8_t *key) {
  const level_t *level = session->level;
  uint32_t room[kMaxSecretWords], excess = 0;
  for (size_t i = 0; i < (size_t)level->k + level->l; ++i) {
    const size_t count = packed_words(level->eta_bits);
    const kplus_word_t *words =
        kplus_aligned(key + key_secret(level, i), 4 * count, room);
    for (const kplus_word_t *end = words + count; words != end;) {
      if (level->eta == 4) {
        excess |= nibbles_from(*words++, 9);
        continue;
      }
      // Three words are four times eight fields. A field above 4 has its top
      // bit set, and another.
      bit_reader_t reader = {.next = words};
      KPLUS_UNROLL(4)
      for (size_t n = 0; n < 4; ++n) {
        const uint32_t fields = take_bits(&reader, 24);
        excess |= fields & (fields << 1 | fields << 2) & 044444444;
      }
      words = reader.next;
    }
  }
  refuse_if(session, excess);
}

KPLUS_COLD void kplus_check_derived(session_t *session, const uint8_t *key) {
  const level_t *level = session->level;
  uint32_t difference = 0;
  secrets_t secrets;
  secrets.seed = NULL;
  secrets.stored = key;
  kplus_check_secrets(session, key);
  if (!kplus_session_ok(session)) return;
  kplus_port_declassify(key, kRhoBytes);  // It is part of the public key.
  const key_row_t *t = derive(session, key, &secrets);

  start_tr(session);
  for (size_t i = 0; i < level->k && absorb_row(session, t, i); ++i) {
    difference |=
        kplus_difference(t[i].t0, key + key_t0(level, i), sizeof t[i].t0);
  }
  kplus_kmac_finish(&session->kmac, secrets.room, kHashWords);
  refuse_if(session, difference | kplus_difference(secrets.room, key + kKeyTr,
                                                   kHashBytes));
}
