// K-PKE on OTBN. A run takes a row of the matrix, and gives finished bytes of a
// key or a ciphertext. While it goes on, Ibex samples A, and then does the
// session's chores. So the order of its work depends on rho, and on no secret.

#include "../otbn_handle.h"
#include "backend.h"
#include "otbn_layout.h"
#include "uniform.h"

// The matrix.

static uint32_t *entry_at(const kem_session_t *session, size_t n) {
  const kem_level_t *level = session->level;
  return session->memory + OTBN_NOISE_WORDS(level->k, level->eta) +
         n * kEntryWords;
}

// A session has one key, so what it has sampled stays, in the order it began.
static void want_matrix(kem_session_t *session, const kplus_word_t *public_key,
                        bool by_columns) {
  if (session->matrix.rho) return;
  session->matrix.rho = public_key + vector_words(session->level);
  session->matrix.by_columns = by_columns;
}

// Takes one block of KMAC's output. Returns false if A was already whole.
static KPLUS_NOINLINE bool sample_block(kem_session_t *session) {
  kem_matrix_t *matrix = &session->matrix;
  const size_t k = session->level->k;
  const size_t line = matrix->lines, place = matrix->entries;
  if (line == k) return false;
  if (!matrix->under_way) {
    kem_start_entry(&session->kmac, matrix->rho,
                    matrix->by_columns ? place : line,
                    matrix->by_columns ? line : place);
    matrix->taken = 0;
  }
  matrix->taken = kplus_kem_take_block(
      &session->kmac, entry_at(session, line * k + place), matrix->taken);
  matrix->under_way = matrix->taken < kCoefficients;
  if (!matrix->under_way && ++matrix->entries == k) {
    matrix->entries = 0;
    ++matrix->lines;
  }
  return true;
}

// Row or column i of A, once it has been sampled.
static kem_row_t line_of(kem_session_t *session, size_t i, bool column) {
  const size_t k = session->level->k;
  const bool along = column == session->matrix.by_columns;
  while (session->matrix.lines < (along ? i + 1 : k)) sample_block(session);
  return (kem_row_t){.first = entry_at(session, along ? i * k : i),
                     .stride = along ? kEntryWords : k * kEntryWords};
}

// The runs.

// Loads as much of the image as `last` needs, or keeps more if it is there.
static KPLUS_COLD bool begin(kem_session_t *session,
                             const kplus_otbn_entry_t *last) {
  const kem_image_t *image = &session->level->image;
  kplus_otbn_t *otbn = session->otbn;
  if (!otbn) kplus_kem_note(session, kKplusBadArgument);
  if (!otbn || !kem_ok(session)) return false;
  const kplus_otbn_image_t *held =
      otbn->open == kOtbnOpen && otbn->has_program ? otbn->image : NULL;
  if (held == image->u->image) last = image->u;
  if (held == image->message->image || session->will_decrypt)
    last = image->message;
  session->status = kplus_otbn_claim(otbn, last, kRunBegins);
  session->otbn_used |= session->status == kKplusOk;
  return session->status == kKplusOk;
}

static void start(kem_session_t *session, const kplus_otbn_entry_t *entry) {
  kplus_otbn_execute(session->otbn, entry);
  session->running = entry;
}

// Waits for the run. Returns false after any error, and DMEM is then not ours.
static KPLUS_NOINLINE bool collect(kem_session_t *session) {
  if (!kem_ok(session)) return false;
  session->status =
      kplus_otbn_collect(session->otbn, session->running, 0, NULL, 0);
  return session->status == kKplusOk;
}

// The same, but it samples while it waits.
static KPLUS_NOINLINE bool await(kem_session_t *session) {
  while (kplus_otbn_status() == kKplusBusy &&
         (sample_block(session) || kplus_kem_chore(session))) {
  }
  return collect(session);
}

// Sends a row to an idle OTBN. If it has a head, of so many blocks, that runs
// first, and the rest goes to `rest`.
static bool send_row(kem_session_t *session, const kem_row_t *row,
                     const kplus_otbn_entry_t *head, size_t blocks,
                     uint32_t rest) {
  const kem_level_t *level = session->level;
  if (head) {
    kplus_kem_send_row(level->image.poly, row, level->k, 0, blocks);
    start(session, head);
    if (!await(session)) return false;
  }
  kplus_kem_send_row(rest, row, level->k, blocks, kRowBlocks);
  return true;
}

// The same, for a row whose product goes on to the inverse NTT.
static bool send_factors(kem_session_t *session, const kem_row_t *row) {
  const kem_image_t *image = &session->level->image;
  return send_row(session, row,
                  row->packed ? image->packed_head : image->u_head,
                  image->row_head_blocks,
                  image->poly + image->row_head_blocks * (uint32_t)kBlockBytes);
}

static bool send_key(kem_session_t *session, const kplus_word_t *key) {
  return send_factors(session, &(kem_row_t){key, kKeyPolyWords, true});
}

// After the last read of DMEM, or an error: leaves KMAC idle, and OTBN marked.
static void end(kem_session_t *session) {
  while (session->matrix.under_way) sample_block(session);
  if (kem_ok(session)) kplus_otbn_mark(session->otbn);
}

// The noise.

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
    kplus_kem_send(level->image.inputs + j * bits * kWideBytes,
                   noise_at(session, j), bits);
  }
  start(session, entry);
  for (size_t n = level->k; n < level->k + errors; ++n)
    kplus_kem_prf(session, noise_at(session, n), seed, n, error_eta);
}

// The algorithms.

static bool generate_row(kem_session_t *session, size_t i, kplus_word_t *t) {
  const kem_level_t *level = session->level;
  const kem_image_t *image = &level->image;
  kplus_kem_send(image->inputs, noise_at(session, level->k + i),
                 2u * level->eta);
  start(session, image->error);
  const kem_row_t row = line_of(session, i, false);
  if (!await(session) || !send_row(session, &row, image->key_head,
                                   image->key_head_blocks, image->poly))
    return false;
  start(session, image->key);
  if (i + 1 == level->k) {
    kplus_kem_publish(session, i * kKeyPolyWords);
    kplus_kem_wipe_memory(session);
  }
  if (!await(session)) return false;
  kplus_kem_receive_key(image->poly, t + i * kKeyPolyWords);
  return true;
}

static void otbn_generate(kem_session_t *session, const uint32_t *sigma,
                          kplus_word_t *key) {
  const kem_level_t *level = session->level;
  kplus_word_t *t = key + vector_words(level);
  if (!begin(session, level->image.key)) return;
  want_matrix(session, t, false);
  start_on_noise(session, level->image.secrets, sigma, level->k, level->eta);
  if (await(session)) {
    for (uint32_t j = 0; j < level->k; ++j)
      kplus_kem_receive_key(level->image.poly + 4 * j * kKeyPolyWords,
                            key + j * kKeyPolyWords);
    for (size_t i = 0; i < level->k && generate_row(session, i, t); ++i) {
    }
  }
  end(session);
}

// v needs no sampling, so it is made first. Each turn then takes the piece that
// is under way, and starts the next of u.
static void make_pieces(kem_session_t *session) {
  const kem_level_t *level = session->level;
  const kem_image_t *image = &level->image;
  uint32_t scratch[kMostPieceWords];
  for (size_t i = 0, k = level->k, piece = k; i <= k; piece = i++) {
    const kem_row_t column = line_of(session, i < k ? i : piece, true);
    if (!await(session)) return;
    kplus_kem_receive(image->poly, kplus_kem_piece(session, piece, scratch),
                      piece_bits(level, piece));
    if (i < k) {
      if (!send_factors(session, &column)) return;
      kplus_kem_send(image->side, noise_at(session, k + i), 2 * kErrorEta);
      start(session, image->u);
    }
    if (i + 1 == k) kplus_kem_wipe_memory(session);
    kplus_kem_piece_done(session, piece, scratch);
  }
}

static void otbn_encrypt(kem_session_t *session, const kplus_word_t *public_key,
                         const uint32_t *message, const uint32_t *seed) {
  const kem_level_t *level = session->level;
  const kem_image_t *image = &level->image;
  if (!begin(session, image->u)) return;
  want_matrix(session, public_key, true);
  start_on_noise(session, image->randomness, seed, level->k + 1u, kErrorEta);
  if (await(session) && send_key(session, public_key)) {
    kplus_kem_send(image->side, noise_at(session, 2u * level->k),
                   2 * kErrorEta);
    kplus_kem_send(image->side + 2u * kErrorEta * kWideBytes, message, 1);
    start(session, image->v);
    make_pieces(session);
  }
  end(session);
}

static void otbn_decrypt(kem_session_t *session, const kplus_word_t *key,
                         const kplus_word_t *ciphertext, uint32_t *message) {
  const kem_level_t *level = session->level;
  const kem_image_t *image = &level->image;
  if (!begin(session, image->message)) return;
  want_matrix(session, key + vector_words(level), true);
  for (size_t j = 0; j < level->k; ++j) {
    const size_t place = piece_start(level, j);
    kplus_kem_send(image->inputs + 4 * (uint32_t)place, ciphertext + place,
                   level->du);
  }
  start(session, image->ciphertext);
  if (await(session) && send_key(session, key)) {
    kplus_kem_send(image->side, ciphertext + piece_start(level, level->k),
                   level->dv);
    start(session, image->message);
    if (await(session)) kplus_kem_receive(image->poly, message, 1);
  }
  end(session);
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
