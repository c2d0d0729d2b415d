// Sampling a polynomial of s1 or s2 (FIPS 204, Algorithm 31), straight into the
// form in which a key stores it. It works on the eight nibbles of a word at
// once, and each level compiles it for its own eta.
//
// Which nibbles are rejected says nothing of those that are kept, so that is
// public.

#ifndef KPLUS_HOST_MLDSA_BOUNDED_H_
#define KPLUS_HOST_MLDSA_BOUNDED_H_

#include "../kmac.h"
#include "level.h"

// Each of these two drops the nibbles whose bit 3 is set in `rejected`, and
// moves the others down. It returns the number of bits that those fill.

// One at a time, from the lowest.
KPLUS_INLINE unsigned drop_few(uint32_t *word, uint32_t rejected) {
  unsigned bits = 32;
  for (; rejected; bits -= 4) {
    const uint32_t below = (rejected ^ (rejected - 1)) >> 4;
    *word = (*word & below) | (*word >> 4 & ~below);
    rejected = (rejected & (rejected - 1)) >> 4;
  }
  return bits;
}

// All at once. `fifteen` is opaque, or GCC multiplies in two instructions.
KPLUS_INLINE unsigned drop_many(uint32_t *word, uint32_t rejected,
                                uint32_t fifteen) {
  const uint32_t dropped = rejected >> 3, kept = dropped ^ 0x11111111;
  uint32_t bytes = *word & kept * fifteen;
  // Within each byte, the high nibble moves down if the low one is dropped.
  bytes -= (bytes >> 4 & (dropped & 0x01010101) * fifteen) * fifteen;
  // Byte i of `ends` is the number of bits that bytes 0 to i keep.
  const uint32_t ends = kept * kplus_opaque(0x11111111) >> 2 & 0x3c3c3c3c;
  *word = (bytes & 0xff) | (bytes >> 8 & 0xff) << ends % 32 |
          (bytes >> 16 & 0xff) << (ends >> 8) % 32 |
          bytes >> 24 << (ends >> 16) % 32;
  return ends >> 24;
}

// Fills `out` with the first 256 nibbles of the stream that are accepted, or
// with zeros after an error.
KPLUS_INLINE void take_nibbles(kplus_kmac_t *kmac, uint32_t *out,
                               unsigned eta) {
  const uint32_t fifteen = kplus_opaque(15);
  uint32_t *end = out + kMaxSecretWords, pending = 0;
  for (unsigned filled = 0; kplus_kmac_await_block(kmac);
       kplus_kmac_next_block()) {
    for (uint32_t address = kKmacOutput;
         address != kKmacOutput + 4 * kShake256RateWords; address += 4) {
      uint32_t word = kplus_kmac_word(address = kplus_opaque(address));
      const uint32_t rejected =
          kplus_declassified(nibbles_from(word, eta == 2 ? 15 : 9));
      const unsigned before = filled;
      filled += eta == 2 ? drop_few(&word, rejected)
                         : drop_many(&word, rejected, fifteen);
      pending |= word << before;
      if (filled < 32) continue;
      *out++ = pending;
      if (out == end) return;
      pending = word >> 1 >> ~before % 32;
      filled -= 32;
    }
  }
  kplus_wipe(out, 4 * (size_t)(end - out));
}

// Takes eight nibbles below 15 modulo 5, and returns them as fields of 3 bits.
KPLUS_INLINE uint32_t modulo_5(uint32_t nibbles) {
  // 13/64 divides each by 5 exactly. The products need a byte each.
  const uint32_t even = nibbles & 0x0f0f0f0f, odd = nibbles >> 4 & 0x0f0f0f0f;
  const uint32_t low = even - 5 * (even * 13 >> 6 & 0x03030303),
                 high = odd - 5 * (odd * 13 >> 6 & 0x03030303);
  uint32_t fields = low + 8 * high;
  fields = (fields & 0x003f003f) | (fields >> 2 & 0x0fc00fc0);
  return (fields & 0xfff) | fields >> 16 << 12;
}

KPLUS_INLINE void sample_bounded(kplus_kmac_t *kmac, uint32_t *packed,
                                 const uint32_t *seed, uint32_t counter,
                                 unsigned eta) {
  kplus_kmac_seed(kmac, kKmacShake256, seed, kHashBytes, counter);
  take_nibbles(kmac, packed, eta);
  kplus_kmac_finish(kmac, NULL, 0);
  // With eta = 4, an accepted nibble is already the field that the key stores.
  if (eta == 4) return;
  uint32_t *out = packed;
  for (const uint32_t *in = packed; in != packed + kMaxSecretWords;
       in += 4, out += 3) {
    bit_writer_t writer = {.next = out};
    KPLUS_UNROLL(4)
    for (size_t n = 0; n < 4; ++n) put_bits(&writer, modulo_5(in[n]), 24);
  }
}

#endif  // KPLUS_HOST_MLDSA_BOUNDED_H_
