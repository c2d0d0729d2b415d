#include "strided.h"

#include "memory.h"

// The order transposes a square of coefficients. Ibex stalls if a load's result
// is used at once, and when it turns from one device to another. So a row of
// the square moves as one burst, and a turn of the loops moves several rows.
enum { kSide = 16, kRowBytes = 4 * kSide, kRowsATurn = 2 };
_Static_assert(KPLUS_N / kSide == kSide, "a polynomial is a square");

KPLUS_INLINE void write_row(uint32_t address, const uint32_t *column) {
  uint32_t row[kSide];
  KPLUS_UNROLL(16)
  for (uint32_t j = 0; j < kSide; ++j) row[j] = column[kSide * j];
  KPLUS_UNROLL(16)
  for (uint32_t j = 0; j < kSide; ++j)
    kplus_port_write32(address + 4 * j, row[j]);
}

KPLUS_NOINLINE KPLUS_WORD_ALIGNED void kplus_write_strided(
    uint32_t address, const kplus_poly_t *poly) {
  for (const uint32_t *column = poly->coefficients, *end = column + kSide;
       column != end; column += kRowsATurn, address += kRowsATurn * kRowBytes) {
    address = kplus_opaque(address);  // Or GCC keeps a pointer for each word.
    KPLUS_UNROLL(2)
    for (uint32_t r = 0; r < kRowsATurn; ++r)
      write_row(address + kRowBytes * r, column + r);
  }
}

KPLUS_INLINE void read_row(uint32_t address, uint32_t *column) {
  uint32_t row[kSide];
  KPLUS_UNROLL(16)
  for (uint32_t j = 0; j < kSide; ++j)
    row[j] = kplus_port_read32(address + 4 * j);
  KPLUS_UNROLL(16)
  for (uint32_t j = 0; j < kSide; ++j) column[kSide * j] = row[j];
}

KPLUS_NOINLINE KPLUS_WORD_ALIGNED void kplus_read_strided(uint32_t address,
                                                          kplus_poly_t *poly) {
  for (uint32_t *column = poly->coefficients, *end = column + kSide;
       column != end; column += kRowsATurn, address += kRowsATurn * kRowBytes) {
    address = kplus_opaque(address);
    KPLUS_UNROLL(2)
    for (uint32_t r = 0; r < kRowsATurn; ++r)
      read_row(address + kRowBytes * r, column + r);
  }
}
