// Streams of bit fields, the first field least significant.
//
// 32 fields fill whole words. So a loop that starts a reader or a writer afresh
// for each run of 32, with a constant width, unrolls to fixed shifts.

#ifndef KPLUS_HOST_BIT_STREAM_H_
#define KPLUS_HOST_BIT_STREAM_H_

#include "memory.h"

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
KPLUS_ALWAYS_INLINE void put_bits(bit_writer_t *writer, uint32_t field,
                                  unsigned bits) {
  writer->pending |= field << writer->filled;
  writer->filled += bits;
  if (writer->filled >= 32) {
    *writer->next++ = writer->pending;
    writer->filled -= 32;
    writer->pending = writer->filled ? field >> (bits - writer->filled) : 0;
  }
}

#endif  // KPLUS_HOST_BIT_STREAM_H_
