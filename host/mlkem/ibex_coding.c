// u and the keys have several polynomials, so their loops are unrolled for each
// width. v has one, so its loops take the width as it comes, four fields a
// turn.

#include "ibex_coding.h"

#include "../bit_stream.h"

enum { kNibbles = 8, kQuad = 4 };

// The fewest fields of u that fill whole words.
KPLUS_INLINE size_t period_of(unsigned bits) {
  return bits % 2 ? kRun : kRun / 2;
}

// Each nibble becomes its sample plus 2: its ones, with the high two inverted.
KPLUS_INLINE uint32_t errors_of(uint32_t bits) {
  bits ^= 0xcccccccc;
  bits -= bits >> 1 & 0x55555555;
  return (bits & 0x33333333) + (bits >> 2 & 0x33333333);
}

// The same plus 3, for four fields of six bits.
KPLUS_INLINE uint32_t wide_errors_of(uint32_t bits) {
  bits ^= 0xe38e38;
  bits = (bits & 0x249249) + (bits >> 1 & 0x249249) + (bits >> 2 & 0x249249);
  return (bits & 0x1c71c7) + (bits >> 3 & 0x1c71c7);
}

KPLUS_NOINLINE KPLUS_WORD_ALIGNED void kplus_kem_binomial(kem_integers_t *poly,
                                                          const uint32_t *noise,
                                                          unsigned eta) {
  uint32_t *out = poly->values, *const end = out + kCoefficients;
  for (; eta == 2 && out != end; out += kNibbles) {
    const uint32_t errors = errors_of(*noise++);
    KPLUS_UNROLL(8)
    for (size_t i = 0; i < kNibbles; ++i) out[i] = (errors >> 4 * i & 15) - 2;
  }
  for (bit_reader_t reader = {.next = noise}; out != end; out += kQuad) {
    const uint32_t errors = wide_errors_of(take_bits(&reader, 6 * kQuad));
    KPLUS_UNROLL(4)
    for (size_t i = 0; i < kQuad; ++i) out[i] = (errors >> 6 * i & 63) - 3;
  }
}

KPLUS_NOINLINE KPLUS_WORD_ALIGNED void kplus_kem_encode_key(
    kplus_word_t *out, const kem_transform_t *poly) {
  const kem_field_t field = kem_field();
  for (const uint32_t *in = poly->values, *end = in + kCoefficients; in != end;
       in += kNibbles, out += 3) {
    uint32_t x[kNibbles], words[3];
    bit_writer_t writer = {.next = words};
    KPLUS_UNROLL(8)
    for (size_t i = 0; i < kNibbles; ++i) x[i] = in[i];
    KPLUS_UNROLL(8)
    for (size_t i = 0; i < kNibbles; ++i)
      put_bits(&writer, integer_of(field, x[i]), kKeyBits);
    KPLUS_UNROLL(3)
    for (size_t i = 0; i < 3; ++i) out[i] = words[i];
  }
}

KPLUS_NOINLINE KPLUS_WORD_ALIGNED void kplus_kem_decode_key(
    uint32_t *row, const kplus_word_t *key, size_t k) {
  for (const uint32_t *end = row + k * kEntryWords; row != end;
       row += kQuad, key += 3) {
    const uint32_t pairs[kQuad] = {key[0], key[0] >> 24 | key[1] << 8,
                                   key[1] >> 16 | key[2] << 16, key[2] >> 8};
    KPLUS_UNROLL(4)
    for (size_t i = 0; i < kQuad; ++i)
      row[i] = (pairs[i] & 0xfff) | (pairs[i] << 4 & 0xfff0000);
  }
}

// A fraction whose top bits are Compress of the biased one plus an error, which
// comes plus 2. gen/mlkem/compress.py finds the offset.
KPLUS_INLINE uint32_t exact_fraction(kem_field_t field, uint32_t biased,
                                     uint32_t error, uint32_t offset,
                                     bool adds_half) {
  const uint32_t sum = integer_of(field, biased) + error;
  return sum * field.one + offset + (adds_half ? sum >> 1 : 0);
}

KPLUS_INLINE void compress_u(kplus_word_t *out, const uint32_t *in,
                             const uint32_t *noise, uint32_t offset,
                             unsigned bits) {
  const kem_field_t field = kem_field();
  const size_t period = period_of(bits);
  for (const uint32_t *end = in + kCoefficients; in != end; in += period) {
    bit_writer_t writer = {.next = out};
    uint32_t errors = 0;
    KPLUS_UNROLL(32)
    for (size_t i = 0; i < period; ++i) {
      uint32_t x = in[i];
      if (i % kNibbles == 0) errors = errors_of(*noise++);
      uint32_t error = errors >> 4 * (i % kNibbles) & 15;
      KPLUS_LOADED(x, error);
      x = exact_fraction(field, x + field.bias, error, offset,
                         bits > KPLUS_MLKEM_MOST_PLAIN_BITS);
      put_bits(&writer, x >> (32 - bits), bits);
    }
    out = writer.next;
  }
}

KPLUS_NOINLINE KPLUS_WORD_ALIGNED void kplus_kem_compress_u(
    const kem_level_t *level, kplus_word_t *out, const kem_fractions_t *poly,
    const uint32_t *noise) {
  if (level->du == 10) {
    compress_u(out, poly->values, noise, level->u_offset, 10);
  } else {
    compress_u(out, poly->values, noise, level->u_offset, 11);
  }
}

KPLUS_NOINLINE KPLUS_WORD_ALIGNED void kplus_kem_compress_v(
    const kem_level_t *level, kplus_word_t *out, const kem_fractions_t *poly,
    const uint32_t *noise, const uint32_t *message) {
  const kem_field_t field = kem_field();
  const uint32_t offset = level->v_offset,
                 step = kplus_opaque(KPLUS_MLKEM_MESSAGE_STEP);
  const unsigned bits = level->dv;
  const uint8_t *message_bytes =
      (const uint8_t *)message;  // Ibex is little-endian.
  bit_writer_t writer = {.next = out};
  for (const uint32_t *in = poly->values, *end = in + kCoefficients; in != end;
       in += kNibbles) {
    const uint32_t errors = errors_of(*noise++), byte = *message_bytes++;
    uint32_t fields = 0;
    KPLUS_UNROLL(8)
    for (unsigned i = 0; i < kNibbles; ++i) {
      // The bit is hidden, or a compiler may branch on it.
      const uint32_t x =
          in[i] + field.bias + kplus_opaque(byte >> i & 1) * step;
      fields |= exact_fraction(field, x, errors >> 4 * i & 15, offset, false) >>
                (32 - bits) << i % kQuad * bits;
      if (i % kQuad < kQuad - 1) continue;
      put_bits(&writer, fields, kQuad * bits);
      fields = 0;
    }
  }
}

KPLUS_INLINE uint32_t decompress(kem_field_t field, uint32_t y, unsigned bits) {
  return (y * field.q + (1u << (bits - 1))) >> bits;
}

KPLUS_INLINE void decompress_u(uint32_t *out, const kplus_word_t *piece,
                               unsigned bits) {
  const kem_field_t field = kem_field();
  const size_t period = period_of(bits);
  for (const uint32_t *end = out + kCoefficients; out != end; out += period) {
    bit_reader_t reader = {.next = piece};
    KPLUS_UNROLL(32)
    for (size_t i = 0; i < period; ++i)
      out[i] = decompress(field, take_bits(&reader, bits), bits);
    piece = reader.next;
  }
}

KPLUS_NOINLINE KPLUS_WORD_ALIGNED void kplus_kem_decompress_u(
    const kem_level_t *level, kem_integers_t *poly, const kplus_word_t *piece) {
  if (level->du == 10) {
    decompress_u(poly->values, piece, 10);
  } else {
    decompress_u(poly->values, piece, 11);
  }
}

// The bit changes where a fraction passes 1/4 or 3/4. Every integer lies
// further from those than w's noise, so w need not become an integer.
KPLUS_NOINLINE KPLUS_WORD_ALIGNED void kplus_kem_recover_message(
    const kem_level_t *level, uint32_t *message, const kplus_word_t *v,
    const kem_fractions_t *w) {
  const kem_field_t field = kem_field();
  const unsigned bits = level->dv;
  bit_reader_t reader = {.next = v};
  const uint32_t *in = w->values;
  for (const uint32_t *end = message + kSeedWords; message != end; ++message) {
    uint32_t word = 0;
    for (const uint32_t *last = in + kRun; in != last; in += kQuad) {
      uint32_t fields = take_bits(&reader, kQuad * bits);
      KPLUS_UNROLL(4)
      for (size_t i = 0; i < kQuad; ++i, fields >>= bits) {
        const uint32_t x =
            decompress(field, fields & ((1u << bits) - 1), bits) * field.one;
        word =
            word >> 1 | ((x - in[i] + KPLUS_MLKEM_MESSAGE_OFFSET) & 1u << 31);
      }
    }
    *message = word;
  }
}
