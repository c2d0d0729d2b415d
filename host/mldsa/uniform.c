#include "uniform.h"

// A group is three words, which hold four candidates. A pair is two groups.
enum { kPairWords = 6, kPairCandidates = 8 };

KPLUS_INLINE uint32_t candidate(const uint32_t *group, size_t i) {
  const uint32_t bits = i == 0   ? group[0]
                        : i == 1 ? group[0] >> 24 | group[1] << 8
                        : i == 2 ? group[1] >> 16 | group[2] << 16
                                 : group[2] >> 8;
  return bits & ((1u << KPLUS_Q_BITS) - 1);
}

// Returns the place for the next candidate. One in a thousand is rejected, so
// each is stored as if none were, and a rejection moves those after it.
KPLUS_INLINE uint32_t *take_pair(uint32_t *out, const uint32_t *words,
                                 uint32_t factor) {
  out += kPairCandidates;
  KPLUS_UNROLL(8)
  for (size_t n = 0; n < kPairCandidates; ++n) {
    uint32_t value = candidate(words + n / 4 * 3, n % 4);
    *(out - (kPairCandidates - n)) = value * factor;
    if (__builtin_expect(value >= KPLUS_Q, 0)) {
      --out;
      __asm__ volatile("" : "+r"(out));  // Or the compiler avoids the branch.
    }
  }
  return out;
}

KPLUS_WORD_ALIGNED uint32_t *kplus_take_blocks(kplus_kmac_t *kmac,
                                               uint32_t *out,
                                               const uint32_t *end) {
  // The last two pairs of a block wait in registers while KMAC computes the
  // next block.
  enum { kPairs = kShake128RateWords / kPairWords, kHeld = 2 };
  // Or GCC would multiply by shifts and additions.
  const uint32_t factor = kplus_opaque(KPLUS_MATRIX_FACTOR);
  while (kplus_kmac_await_block(kmac)) {
    const uint32_t wanted = (uint32_t)(end - out) / kPairCandidates,
                   pairs = smaller(wanted, kPairs - kHeld);
    uint32_t words[kHeld * kPairWords], address = kKmacOutput;
    for (const uint32_t last = address + 4 * kPairWords * pairs;
         address != last; address += 4 * kPairWords) {
      kplus_kmac_read(address = kplus_opaque(address), words, kPairWords);
      out = take_pair(out, words, factor);
    }
    if (wanted < kPairs) {
      kmac->position = kPairWords * pairs;
      break;
    }
    kplus_kmac_read(address, words, kHeld * kPairWords);
    kplus_kmac_next_block();
    out = take_pair(take_pair(out, words, factor), words + kPairWords, factor);
  }
  return out;
}

KPLUS_WORD_ALIGNED void kplus_sample_uniform(const level_t *level,
                                             kplus_kmac_t *kmac,
                                             matrix_entry_t *entry,
                                             const uint8_t *rho,
                                             uint32_t counter) {
  uint32_t *out = entry->scaled, *end = out + KPLUS_N;
  kplus_kmac_seed(kmac, kKmacShake128, rho, kRhoBytes, counter);
  if (level->take_blocks) out = level->take_blocks(kmac, out, end);
  while (out != end) {
    uint32_t words[kShake128RateWords];
    const uint32_t count =
        smaller((uint32_t)(end - out + 3) / 4 * 3, kShake128RateWords);
    kplus_kmac_squeeze(kmac, words, count);
    // Ibex is little-endian.
    for (const uint8_t *next = (uint8_t *)words;
         next != (uint8_t *)(words + count) && out != end; next += 3) {
      uint32_t value =
          next[0] | (uint32_t)next[1] << 8 | (uint32_t)(next[2] & 0x7f) << 16;
      *out = value * kplus_opaque(KPLUS_MATRIX_FACTOR);
      out += value < KPLUS_Q;
    }
  }
  kplus_kmac_finish(kmac, NULL, 0);
}
