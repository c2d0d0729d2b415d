#include "strided.h"

#include "operands.h"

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

static KPLUS_NOINLINE KPLUS_WORD_ALIGNED void write_strided(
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

static KPLUS_NOINLINE KPLUS_WORD_ALIGNED void read_strided(uint32_t address,
                                                           kplus_poly_t *poly) {
  for (uint32_t *column = poly->coefficients, *end = column + kSide;
       column != end; column += kRowsATurn, address += kRowsATurn * kRowBytes) {
    address = kplus_opaque(address);
    KPLUS_UNROLL(2)
    for (uint32_t r = 0; r < kRowsATurn; ++r)
      read_row(address + kRowBytes * r, column + r);
  }
}

// The factors go in before the launch. So the launch's refusals, and the wipe
// that a failure had to put off, must come before them too.
static KPLUS_NOINLINE kplus_status_t make_room(kplus_otbn_t *otbn) {
  if (otbn->open != kOtbnOpen || otbn->running)
    return kplus_otbn_fail(otbn, kKplusBadSequence);
  KPLUS_TRY(kplus_otbn_status());
  return otbn->dirty && !otbn->has_constants ? kplus_otbn_wipe(otbn) : kKplusOk;
}

KPLUS_NOINLINE kplus_status_t
kplus_strided_start(kplus_otbn_t *otbn, const kplus_multiplier_t *method,
                    const kplus_poly_t *a, const kplus_poly_t *b) {
  KPLUS_TRY(make_room(otbn));
  // Any access to DMEM changes LOAD_CHECKSUM, which has the handle's mark.
  uint32_t mark = kplus_port_read32(kOtbnLoadChecksum);
  write_strided(kOtbnDmem + method->a, a);
  write_strided(kOtbnDmem + method->b, b);
  kplus_port_write32(kOtbnLoadChecksum, mark);
  // The launch must not wipe the factors. It marks the handle dirty again,
  // unless OTBN refuses it.
  otbn->dirty = false;
  kplus_status_t status =
      kplus_otbn_launch(otbn, method->entry, NULL, 0, kRunBegins);
  if (status == kKplusBusy || status == kKplusLocked) otbn->dirty = true;
  if (status == kKplusOk) status = kplus_check_range(otbn, a, 0, KPLUS_Q - 1);
  if (status == kKplusOk) status = kplus_check_range(otbn, b, 0, KPLUS_Q - 1);
  return kplus_wipe_shallow_stack(status);
}

KPLUS_NOINLINE kplus_status_t kplus_strided_finish(
    kplus_otbn_t *otbn, const kplus_multiplier_t *method, kplus_poly_t *out) {
  kplus_status_t status = kplus_otbn_collect(otbn, method->entry, 0, NULL, 0);
  if (status != kKplusOk) return kplus_zeroed(status, out, sizeof *out);
  uint32_t mark = kplus_port_read32(kOtbnLoadChecksum);
  read_strided(kOtbnDmem + method->result, out);
  kplus_port_write32(kOtbnLoadChecksum, mark);
  return kplus_wipe_shallow_stack(kKplusOk);
}
