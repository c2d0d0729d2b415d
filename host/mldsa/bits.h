// Polynomials as streams of bit fields (FIPS 204, section 7.1).

#ifndef KPLUS_HOST_MLDSA_BITS_H_
#define KPLUS_HOST_MLDSA_BITS_H_

#include "../bit_stream.h"
#include "forms.h"

// The words that a polynomial with `bits` a coefficient takes.
KPLUS_INLINE size_t packed_words(unsigned bits) { return bits * (size_t)(KPLUS_N / 32); }

KPLUS_INLINE size_t packed_bytes(unsigned bits) { return 4 * packed_words(bits); }

// The end of a polynomial's slot, from where `unpack` can work in place: the
// coefficients catch up with the packed words only at the last.
KPLUS_INLINE uint32_t *packed_room(ring_poly_t *poly, unsigned bits) {
  return poly->coefficients + KPLUS_N - packed_words(bits);
}

// Each coefficient becomes `base` less its field, as in Algorithm 19.
KPLUS_INLINE void unpack(ring_poly_t *poly, const kplus_word_t *words, unsigned bits,
                         uint32_t base) {
  for (uint32_t *out = poly->coefficients, *end = out + KPLUS_N; out != end;
       out += kRun, words += bits) {
    bit_reader_t reader = {.next = words};
    KPLUS_UNROLL(32)
    for (size_t n = 0; n < kRun; ++n) out[n] = base - take_bits(&reader, bits);
  }
}

// The reverse (Algorithm 17). `words` may start where `poly` does.
KPLUS_INLINE void pack(uint32_t *words, const ring_poly_t *poly, unsigned bits, uint32_t base) {
  for (const uint32_t *in = poly->coefficients, *end = in + KPLUS_N; in != end;
       in += kRun, words += bits) {
    bit_writer_t writer = {.next = words};
    KPLUS_UNROLL(32)
    for (size_t n = 0; n < kRun; ++n) put_bits(&writer, base - in[n], bits);
  }
}

// Bit 3 of each nibble that is `limit` or more, for a limit from 9 to 15.
KPLUS_INLINE uint32_t nibbles_from(uint32_t nibbles, uint32_t limit) {
  return ((nibbles & 0x77777777) + (16 - limit) * 0x11111111) & nibbles & 0x88888888;
}

// The number of bits that are set, in constant time.
KPLUS_INLINE uint32_t count_ones(uint32_t word) {
  word -= word >> 1 & 0x55555555;
  word = (word & 0x33333333) + (word >> 2 & 0x33333333);
  return ((word + (word >> 4)) & 0x0f0f0f0f) * 0x01010101 >> 24;
}

#endif  // KPLUS_HOST_MLDSA_BITS_H_
