// Polynomials as streams of bit fields (FIPS 204, section 7.1).
//
// 32 fields fill whole words. So a loop that starts a reader or a writer afresh
// for each run of 32, with a constant width, unrolls to fixed shifts.

#ifndef KPLUS_HOST_MLDSA_BITS_H_
#define KPLUS_HOST_MLDSA_BITS_H_

#include "forms.h"

enum { kRun = 32 };

typedef struct bit_reader {
  const kplus_word_t *next;
  uint32_t pending;  // The bits of the last word that have not been taken.
  unsigned left;     // Their number.
} bit_reader_t;

// Takes a field of fewer than 32 bits.
KPLUS_ALWAYS_INLINE uint32_t take_bits(bit_reader_t *reader, unsigned bits) {
  uint32_t field = reader->pending;
  if (reader->left < bits) {
    uint32_t word = *reader->next++;
    field |= word << reader->left;
    reader->pending = word >> (bits - reader->left);
    reader->left += 32;
  } else {
    reader->pending >>= bits;
  }
  reader->left -= bits;
  return field & ((1u << bits) - 1);
}

typedef struct bit_writer {
  uint32_t *next;
  uint32_t pending;  // The bits that do not fill a word yet.
  unsigned filled;   // Their number.
} bit_writer_t;

// Appends a field that is below 2^bits, for `bits` below 32.
KPLUS_ALWAYS_INLINE void put_bits(bit_writer_t *writer, uint32_t field, unsigned bits) {
  writer->pending |= field << writer->filled;
  writer->filled += bits;
  if (writer->filled >= 32) {
    *writer->next++ = writer->pending;
    writer->filled -= 32;
    writer->pending = writer->filled ? field >> (bits - writer->filled) : 0;
  }
}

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
