// Moving the standard's encodings to and from DMEM, in the orders that the
// images take: otbn/mlkem/fraction.inc and otbn/mlkem/row.s define them. Only
// whole words change places, which costs Ibex next to nothing.
//
// OTBN must be idle. Addresses are DMEM's own, in bytes.

#ifndef KPLUS_HOST_MLKEM_OTBN_LAYOUT_H_
#define KPLUS_HOST_MLKEM_OTBN_LAYOUT_H_

#include "level.h"

enum {
  kWideBytes = 32,  // Of a word of OTBN's.
  kRowBlocks = 8,
  kBlockBytes = 4 * kCoefficients / kRowBlocks,  // Of a row's product.
};

// A row of the matrix or a vector of a key: k polynomials, `stride` words
// apart, with 16 bits a coefficient or `packed` with 12.
typedef struct kem_row {
  const kplus_word_t *first;
  size_t stride;
  bool packed;
} kem_row_t;

// A polynomial in order, with `bits` a coefficient.
void kplus_kem_send(uint32_t address, const kplus_word_t *words, unsigned bits);
void kplus_kem_receive(uint32_t address, kplus_word_t *words, unsigned bits);

// The blocks of a row from `first` up to `end`. Both must be even.
void kplus_kem_send_row(uint32_t address, const kem_row_t *row, size_t k,
                        size_t first, size_t end);

// A polynomial of a key, encoded.
void kplus_kem_receive_key(uint32_t address, kplus_word_t *words);

#endif  // KPLUS_HOST_MLKEM_OTBN_LAYOUT_H_
