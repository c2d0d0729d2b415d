// K-PKE on Ibex alone, for firmware whose OTBN is at other work. It keeps one
// row of A at a time.

#include "backend.h"
#include "ibex_coding.h"
#include "uniform.h"

// The backend's memory. Between rows, `spare` has the memory of `row`.
typedef struct parts {
  kem_factors_t *vector;
  kem_poly_t *poly, *spare;
  uint32_t *row;
} parts_t;

// A row may be s, so all of the memory is secret.
static parts_t take_memory(kem_session_t *session) {
  const size_t k = session->level->k;
  uint32_t *row = session->memory + IBEX_SECRET_WORDS(k);
  session->secret_words = IBEX_WORDS(k);
  return (parts_t){.vector = (kem_factors_t *)session->memory,
                   .poly = (kem_poly_t *)row - 1,
                   .spare = (kem_poly_t *)row,
                   .row = row};
}

// `poly` = the transform of the PRF's output number `counter`, with eta_1.
static KPLUS_NOINLINE void transform_noise(kem_session_t *session,
                                           kem_poly_t *poly,
                                           const uint32_t *seed, size_t counter,
                                           bool scaled) {
  uint32_t noise[kMostNoiseWords];
  kplus_kem_prf(session, noise, seed, counter, session->level->eta);
  kplus_kem_binomial(poly, noise, session->level->eta);
  kplus_kem_ntt(poly, scaled);
}

// The product of the vector and row or column i of A.
static void multiply_line(kem_session_t *session, const parts_t *parts,
                          const kplus_word_t *public_key, size_t i,
                          bool column) {
  const size_t k = session->level->k;
  for (size_t j = 0; j < k; ++j) {
    kem_start_entry(&session->kmac, public_key + vector_words(session->level),
                    column ? j : i, column ? i : j);
    kplus_kem_sample(&session->kmac, parts->row + j * kEntryWords, 0, false);
  }
  kplus_kem_dot(parts->poly, parts->row, parts->vector, k);
}

// The inverse NTT of the product of the vector and a key's.
static void multiply_key(const parts_t *parts, const kplus_word_t *key,
                         size_t k) {
  kplus_kem_decode_key(parts->row, key, k);
  kplus_kem_dot(parts->poly, parts->row, parts->vector, k);
  kplus_kem_inverse_ntt(parts->poly);
}

static void add_to(kem_poly_t *sum, const kem_poly_t *term) {
  KPLUS_UNROLL(8)
  for (size_t n = 0; n < kCoefficients; ++n) sum->values[n] += term->values[n];
}

static void ibex_generate(kem_session_t *session, const uint32_t *sigma,
                          kplus_word_t *key) {
  const size_t k = session->level->k;
  const parts_t parts = take_memory(session);
  kplus_word_t *t = key + vector_words(session->level);
  for (size_t j = 0; j < k; ++j) {
    transform_noise(session, parts.poly, sigma, j, false);
    kplus_kem_encode_key(key + j * kKeyPolyWords, parts.poly);
    kplus_kem_set_factors(parts.vector + j, k, parts.poly, false);
  }
  for (size_t i = 0; i < k; ++i) {
    multiply_line(session, &parts, t, i, false);
    transform_noise(session, parts.spare, sigma, k + i, false);
    add_to(parts.poly, parts.spare);
    kplus_kem_encode_key(t + i * kKeyPolyWords, parts.poly);
  }
}

static void ibex_encrypt(kem_session_t *session, const kplus_word_t *public_key,
                         const uint32_t *message, const uint32_t *seed) {
  const kem_level_t *level = session->level;
  const size_t k = level->k;
  const parts_t parts = take_memory(session);
  uint32_t *scratch = parts.row, *noise = scratch + kMostPieceWords;
  for (size_t j = 0; j < k; ++j) {
    transform_noise(session, parts.poly, seed, j, true);
    kplus_kem_set_factors(parts.vector + j, k, parts.poly, true);
  }
  for (size_t i = 0; i <= k; ++i) {
    kplus_word_t *piece = kplus_kem_piece(session, i, scratch);
    if (i < k) {
      multiply_line(session, &parts, public_key, i, true);
      kplus_kem_inverse_ntt(parts.poly);
    } else {
      multiply_key(&parts, public_key, k);
    }
    kplus_kem_prf(session, noise, seed, k + i, kErrorEta);
    if (i < k) {
      kplus_kem_compress_u(level, piece, parts.poly, noise);
    } else {
      kplus_kem_compress_v(level, piece, parts.poly, noise, message);
    }
    kplus_kem_piece_done(session, i, scratch);
  }
}

static void ibex_decrypt(kem_session_t *session, const kplus_word_t *key,
                         const kplus_word_t *ciphertext, uint32_t *message) {
  const kem_level_t *level = session->level;
  const size_t k = level->k;
  const parts_t parts = take_memory(session);
  for (size_t j = 0; j < k; ++j) {
    kplus_kem_decompress_u(level, parts.poly,
                           ciphertext + piece_start(level, j));
    kplus_kem_ntt(parts.poly, true);
    kplus_kem_set_factors(parts.vector + j, k, parts.poly, true);
  }
  multiply_key(&parts, key, k);
  kplus_kem_recover_message(level, message, ciphertext + piece_start(level, k),
                            parts.poly);
}

const kplus_mlkem_backend_t kplus_mlkem_on_ibex = {
    .generate = ibex_generate,
    .encrypt = ibex_encrypt,
    .decrypt = ibex_decrypt,
};
