#include "encode.h"

// For 3 or 4 bits. With 3, the top byte repeats the one below it.
KPLUS_INLINE uint32_t eight_fields(const uint8_t *in, unsigned bits) {
  return in[0] | (uint32_t)in[1] << 8 | (uint32_t)in[2] << 16 |
         (uint32_t)in[bits - 1] << 24;
}

// As the first function, its alignment also fixes that of the two loops below.
KPLUS_WORD_ALIGNED uint32_t kplus_unpack_small(const level_t *level,
                                               narrow_poly_t *out,
                                               const uint8_t *in,
                                               size_t count) {
  const unsigned bits = level->eta_bits;
  const uint32_t mask = (1u << bits) - 1,
                 room = (mask - 2u * level->eta) * kBothLanes;
  const uint32_t offset = level_small_offset(level);
  const uint32_t start =
      (offset - level->eta * (count == 2 ? 0x101u : 1)) * kBothLanes;
  uint32_t *narrow = out->words, overflow = 0;
  KPLUS_UNROLL(4)
  for (size_t i = 0; i < kNarrowWords; ++i) narrow[i] = start;
  for (unsigned shift = 0; shift < 8 * count; shift += 8) {
    for (uint32_t *word = narrow; word != narrow + kNarrowWords;
         in += 2 * bits) {
      // Eight fields fill `bits` bytes. Four of each half take one lane.
      uint32_t low = eight_fields(in, bits),
               high = eight_fields(in + bits, bits);
      for (unsigned half = 0; half < 2;
           ++half, low >>= 4 * bits, high >>= 4 * bits) {
        uint32_t fields = (low & 0xffff) | high << 16;
        KPLUS_UNROLL(4)
        for (size_t i = 0; i < 4; ++i, fields >>= bits) {
          uint32_t lanes = fields & mask * kBothLanes;
          overflow |= lanes + room;
          *word++ += lanes << shift;
        }
      }
    }
  }
  return overflow & (mask + 1) * kBothLanes;
}

void kplus_pack(uint8_t *out, field_poly_t *poly, unsigned bits) {
  packed_poly_t *packed = &slot_of(poly)->packed;
  const uint32_t *fields = poly->fields;
  uint32_t *words = packed->words, pending = 0;
  unsigned filled = 0;
  for (const uint32_t *next = fields; next != fields + KPLUS_N; ++next) {
    uint32_t field = *next;
    pending |= field << filled;
    filled += bits;
    if (filled >= 32) {
      *words++ = pending;
      filled -= 32;
      pending = field >> (bits - filled);
    }
  }
  if (out) kplus_copy(out, packed, bits * (size_t)kBytesPerBit);
}

void kplus_unpack(field_poly_t *poly, const uint8_t *in, unsigned bits) {
  uint32_t *fields = poly->fields;
  // The fields catch up with the packed words only at the last.
  uint32_t *words = fields + KPLUS_N - bits * kBytesPerBit / 4, pending = 0;
  unsigned left = 0;
  kplus_copy(words, in, bits * (size_t)kBytesPerBit);
  for (uint32_t *next = fields; next != fields + KPLUS_N; ++next) {
    uint32_t field = pending;
    if (left < bits) {
      uint32_t word = *words++;
      field |= word << left;
      pending = word >> (bits - left);
      left += 32;
    } else {
      pending >>= bits;
    }
    left -= bits;
    *next = field & ((1u << bits) - 1);
  }
}

void kplus_pack_hints(const level_t *level, uint8_t *out,
                      const hint_poly_t *hints) {
  size_t count = 0;
  kplus_wipe(out, level->omega);
  for (size_t i = 0; i < level->k; ++i) {
    for (const uint32_t *four = hints[i].bits; four != hints[i].bits + KPLUS_N;
         four += 4) {
      if (!(four[0] | four[1] | four[2] | four[3])) continue;
      for (const uint32_t *hint = four; hint != four + 4; ++hint) {
        if (*hint) out[count++] = (uint8_t)(hint - hints[i].bits);
      }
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
