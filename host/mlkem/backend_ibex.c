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

// The transform of the PRF's output number `counter`, with eta_1, in `poly`.
static KPLUS_NOINLINE kem_transform_t *transform_noise(kem_session_t *session,
                                                       kem_poly_t *poly,
                                                       const uint32_t *seed,
                                                       size_t counter,
                                                       bool scaled) {
  uint32_t noise[kMostNoiseWords];
  kplus_kem_prf(session, noise, seed, counter, session->level->eta);
  kplus_kem_binomial(&poly->integers, noise, session->level->eta);
  return kplus_kem_ntt(&poly->integers, scaled);
}

// The product of the vector and the row, in `parts->poly`.
static kem_transform_t *multiply(const parts_t *parts, size_t k) {
  kplus_kem_dot(&parts->poly->transform, parts->row, parts->vector, k);
  return &parts->poly->transform;
}

// Row or column i of A.
static void sample_line(kem_session_t *session, uint32_t *row,
                        const kplus_word_t *public_key, size_t i, bool column) {
  const kplus_word_t *rho = public_key + vector_words(session->level);
  for (size_t j = 0; j < session->level->k; ++j) {
    kem_start_entry(&session->kmac, rho, column ? j : i, column ? i : j);
    kplus_kem_sample(&session->kmac, row + j * kEntryWords, 0, false);
  }
}

static void add_to(kem_transform_t *sum, const kem_transform_t *term) {
  KPLUS_UNROLL(8)
  for (size_t n = 0; n < kCoefficients; ++n) sum->values[n] += term->values[n];
}

static void ibex_generate(kem_session_t *session, const uint32_t *sigma,
                          kplus_word_t *key) {
  const size_t k = session->level->k;
  const parts_t parts = take_memory(session);
  kplus_word_t *public_key = key + vector_words(session->level);
  for (size_t j = 0; j < k; ++j) {
    const kem_transform_t *s =
        transform_noise(session, parts.poly, sigma, j, false);
    kplus_kem_encode_key(key + j * kKeyPolyWords, s);
    kplus_kem_set_factors(parts.vector + j, k, s, false);
  }
  for (size_t i = 0; i < k; ++i) {
    sample_line(session, parts.row, public_key, i, false);
    kem_transform_t *t = multiply(&parts, k);
    add_to(t, transform_noise(session, parts.spare, sigma, k + i, false));
    kplus_kem_encode_key(public_key + i * kKeyPolyWords, t);
  }
}

static void ibex_encrypt(kem_session_t *session, const kplus_word_t *public_key,
                         const uint32_t *message, const uint32_t *seed) {
  const kem_level_t *level = session->level;
  const size_t k = level->k;
  const parts_t parts = take_memory(session);
  // These two take the row's place, once it has been multiplied.
  uint32_t *scratch = parts.row, *noise = scratch + kMostPieceWords;
  for (size_t j = 0; j < k; ++j) {
    const kem_transform_t *y =
        transform_noise(session, parts.poly, seed, j, true);
    kplus_kem_set_factors(parts.vector + j, k, y, true);
  }
  for (size_t i = 0; i <= k; ++i) {
    if (i < k) {
      sample_line(session, parts.row, public_key, i, true);
    } else {
      kplus_kem_decode_key(parts.row, public_key, k);
    }
    const kem_fractions_t *product = kplus_kem_inverse_ntt(multiply(&parts, k));
    kplus_word_t *piece = kem_piece(session, i, scratch);
    kplus_kem_prf(session, noise, seed, k + i, kErrorEta);
    if (i < k) {
      kplus_kem_compress_u(level, piece, product, noise);
    } else {
      kplus_kem_compress_v(level, piece, product, noise, message);
    }
    kplus_kem_piece_done(session, i, scratch);
  }
}

static void ibex_decrypt(kem_session_t *session, const kplus_word_t *key,
                         const kplus_word_t *ciphertext, uint32_t *message) {
  const kem_level_t *level = session->level;
  const size_t k = level->k;
  const parts_t parts = take_memory(session);
  kem_integers_t *u = &parts.poly->integers;
  for (size_t j = 0; j < k; ++j) {
    kplus_kem_decompress_u(level, u, ciphertext + piece_start(level, j));
    kplus_kem_set_factors(parts.vector + j, k, kplus_kem_ntt(u, true), true);
  }
  kplus_kem_decode_key(parts.row, key, k);
  kplus_kem_recover_message(level, message, ciphertext + piece_start(level, k),
                            kplus_kem_inverse_ntt(multiply(&parts, k)));
}

const kplus_mlkem_backend_t kplus_mlkem_on_ibex = {
    .generate = ibex_generate,
    .encrypt = ibex_encrypt,
    .decrypt = ibex_decrypt,
};
