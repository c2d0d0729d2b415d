// Between Ibex's polynomials and the standard's bytes (FIPS 203, section 4.2).
// Nothing here divides, and no branch or address depends on a coefficient.

#ifndef KPLUS_HOST_MLKEM_IBEX_CODING_H_
#define KPLUS_HOST_MLKEM_IBEX_CODING_H_

#include "ibex_field.h"

// Algorithm 8, from the PRF's output to integers.
void kplus_kem_binomial(kem_integers_t *poly, const uint32_t *noise,
                        unsigned eta);

// ByteEncode with 12 bits, of biased fractions.
void kplus_kem_encode_key(kplus_word_t *out, const kem_transform_t *poly);

// ByteDecode with 12 bits, to a row of k entries. It does not reduce.
void kplus_kem_decode_key(uint32_t *row, const kplus_word_t *key, size_t k);

// Each adds the error in the PRF's output to fractions without a bias, and
// gives them compressed and encoded. v takes the message too.
void kplus_kem_compress_u(const kem_level_t *level, kplus_word_t *out,
                          const kem_fractions_t *poly, const uint32_t *noise);
void kplus_kem_compress_v(const kem_level_t *level, kplus_word_t *out,
                          const kem_fractions_t *poly, const uint32_t *noise,
                          const uint32_t *message);

// A polynomial of u, to integers.
void kplus_kem_decompress_u(const kem_level_t *level, kem_integers_t *poly,
                            const kplus_word_t *piece);

// The message, from the encoded v and from w in fractions without a bias.
void kplus_kem_recover_message(const kem_level_t *level, uint32_t *message,
                               const kplus_word_t *v, const kem_fractions_t *w);

#endif  // KPLUS_HOST_MLKEM_IBEX_CODING_H_
