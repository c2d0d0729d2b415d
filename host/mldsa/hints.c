#include "hints.h"

void kplus_pack_hints(const level_t *level, uint8_t *out,
                      const uint32_t *bitmaps) {
  size_t count = 0;
  kplus_wipe(out, level->omega);
  for (size_t i = 0; i < level->k; ++i) {
    for (uint32_t first = 0; first < KPLUS_N; first += 32) {
      for (uint32_t word = *bitmaps++; word; word &= word - 1)
        out[count++] = (uint8_t)(first + count_ones((word - 1) & ~word));
    }
    out[level->omega + i] = (uint8_t)count;
  }
}

bool kplus_hints_valid(const level_t *level, const uint8_t *hints) {
  size_t at = 0;
  for (size_t i = 0; i < level->k; ++i) {
    size_t first = at, end = hints[level->omega + i];
    if (end < at || end > level->omega) return false;
    for (; at < end; ++at) {
      if (at > first && hints[at - 1] >= hints[at]) return false;
    }
  }
  for (; at < level->omega; ++at) {
    if (hints[at]) return false;
  }
  return true;
}

void kplus_apply_hint(const level_t *level, uint32_t *w1, size_t n,
                      uint32_t low) {
  // The field starts in one word and ends in the same or the next.
  const size_t bits = level->w1_bits, at = n * bits, shift = at % 32;
  uint32_t *first = w1 + at / 32, *last = w1 + (at + bits - 1) / 32;
  const uint32_t high =
      (*first >> shift | *last << 1 << (31 - shift)) & ((1u << bits) - 1);
  const uint32_t change =
      high ^ use_hint(high, low, level->gamma2, level->high_values);
  *first ^= change << shift;
  *last ^= change >> 1 >> (31 - shift);
}
