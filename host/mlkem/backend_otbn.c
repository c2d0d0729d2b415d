// K-PKE on OTBN. A run takes a row of the matrix, and gives finished bytes of a
// key or a ciphertext. While it goes on, Ibex samples the rows that follow, and
// during the last run it does the session's chores. So the order of its work
// depends on rho, and on no secret.

#include "backend.h"
#include "otbn_matrix.h"
#include "otbn_runs.h"

// Sends the vector of a key, as a row.
static bool feed_key(kem_session_t *session, const kplus_word_t *key) {
  const kem_row_t row = {.first = key, .stride = kKeyPolyWords, .packed = true};
  return kplus_kem_feed(session, &row, &session->level->image->packed_head);
}

static uint32_t *noise_at(const kem_session_t *session, size_t n) {
  return session->memory + n * 2 * session->level->eta * kWordsPerBit;
}

// Starts a run on the PRF's first k outputs, and makes `errors` more with
// `error_eta` while that goes on.
static void start_on_noise(kem_session_t *session,
                           const kplus_otbn_entry_t *entry,
                           const uint32_t *seed, size_t errors,
                           unsigned error_eta) {
  const kem_level_t *level = session->level;
  const unsigned bits = 2u * level->eta;
  session->secret_words = OTBN_NOISE_WORDS(level->k, level->eta);
  for (uint32_t j = 0; j < level->k; ++j) {
    kplus_kem_prf(session, noise_at(session, j), seed, j, level->eta);
    kplus_kem_send(level->image->inputs + j * bits * kWideBytes,
                   noise_at(session, j), bits);
  }
  kplus_kem_start(session, entry);
  for (size_t n = level->k; n < level->k + errors; ++n)
    kplus_kem_prf(session, noise_at(session, n), seed, n, error_eta);
}

static bool generate_row(kem_session_t *session, size_t i, kplus_word_t *t) {
  const kem_level_t *level = session->level;
  const kem_image_t *image = level->image;
  kplus_kem_send(image->inputs, noise_at(session, level->k + i),
                 2u * level->eta);
  kplus_kem_start(session, image->error);
  const kem_row_t row = kplus_kem_line(session, i, false);
  if (!kplus_kem_await(session) ||
      !kplus_kem_feed(session, &row, &image->key_head))
    return false;
  kplus_kem_start(session, image->key);
  if (i + 1 == level->k) {
    kplus_kem_publish(session, i * kKeyPolyWords);
    kplus_kem_wipe_memory(session);
  }
  if (!kplus_kem_await(session)) return false;
  kplus_kem_receive_key(image->poly, t + i * kKeyPolyWords);
  return true;
}

static void otbn_generate(kem_session_t *session, const uint32_t *sigma,
                          kplus_word_t *key) {
  const kem_level_t *level = session->level;
  kplus_word_t *t = key + vector_words(level);
  if (!kplus_kem_begin(session, level->image->key)) return;
  kplus_kem_want_matrix(session, t, false);
  start_on_noise(session, level->image->secrets, sigma, level->k, level->eta);
  if (kplus_kem_await(session)) {
    for (uint32_t j = 0; j < level->k; ++j)
      kplus_kem_receive_key(level->image->poly + 4 * j * kKeyPolyWords,
                            key + j * kKeyPolyWords);
    for (size_t i = 0; i < level->k && generate_row(session, i, t); ++i) {
    }
  }
  kplus_kem_end(session);
}

// v needs no sampling, so it is made first. Each turn then takes the piece that
// is under way, and starts the next of u.
static void make_pieces(kem_session_t *session) {
  const kem_level_t *level = session->level;
  const kem_image_t *image = level->image;
  uint32_t scratch[kMostPieceWords];
  for (size_t i = 0, k = level->k, piece = k; i <= k; piece = i++) {
    const kem_row_t column = kplus_kem_line(session, i < k ? i : piece, true);
    if (!kplus_kem_await(session)) return;
    kplus_kem_receive(image->poly, kem_piece(session, piece, scratch),
                      piece_bits(level, piece));
    if (i < k) {
      if (!kplus_kem_feed(session, &column, &image->u_head)) return;
      kplus_kem_send(image->side, noise_at(session, k + i), 2 * kErrorEta);
      kplus_kem_start(session, image->u);
    }
    kplus_kem_piece_done(session, piece, scratch);
    if (i + 1 == k) {
      kplus_kem_do_chores(session);
      kplus_kem_wipe_memory(session);
    }
  }
}

static void otbn_encrypt(kem_session_t *session, const kplus_word_t *public_key,
                         const uint32_t *message, const uint32_t *seed) {
  const kem_level_t *level = session->level;
  const kem_image_t *image = level->image;
  if (!kplus_kem_begin(session, image->u)) return;
  kplus_kem_want_matrix(session, public_key, true);
  start_on_noise(session, image->randomness, seed, level->k + 1u, kErrorEta);
  if (kplus_kem_await(session) && feed_key(session, public_key)) {
    kplus_kem_send(image->side, noise_at(session, 2u * level->k),
                   2 * kErrorEta);
    kplus_kem_send(image->side + 2u * kErrorEta * kWideBytes, message, 1);
    kplus_kem_start(session, image->v);
    make_pieces(session);
  }
  kplus_kem_end(session);
}

static void otbn_decrypt(kem_session_t *session, const kplus_word_t *key,
                         const kplus_word_t *ciphertext, uint32_t *message) {
  const kem_level_t *level = session->level;
  const kem_image_t *image = level->image;
  if (!kplus_kem_begin(session, image->message)) return;
  kplus_kem_want_matrix(session, key + vector_words(level), true);
  for (size_t j = 0; j < level->k; ++j) {
    const size_t place = piece_start(level, j);
    kplus_kem_send(image->inputs + 4 * (uint32_t)place, ciphertext + place,
                   level->du);
  }
  kplus_kem_start(session, image->ciphertext);
  if (kplus_kem_await(session) && feed_key(session, key)) {
    kplus_kem_send(image->side, ciphertext + piece_start(level, level->k),
                   level->dv);
    kplus_kem_start(session, image->message);
    if (kplus_kem_await(session)) kplus_kem_receive(image->poly, message, 1);
  }
  kplus_kem_end(session);
}

static kplus_status_t otbn_close(kem_session_t *session) {
  return session->otbn_used ? kplus_otbn_wipe(session->otbn) : kKplusOk;
}

const kplus_mlkem_backend_t kplus_mlkem_on_otbn = {
    .generate = otbn_generate,
    .encrypt = otbn_encrypt,
    .decrypt = otbn_decrypt,
    .close = otbn_close,
};
