#include "uniform.h"

// A group is six words, which hold 16 candidates.
enum { kGroupWords = 6, kGroupCandidates = 16 };

// Candidate n of a group, at bit `place` of a word.
KPLUS_ALWAYS_INLINE uint32_t candidate(const uint32_t *group, unsigned n,
                                       unsigned place) {
  const unsigned word = n * kKeyBits / 32, start = n * kKeyBits % 32;
  uint32_t bits = start > place ? group[word] >> (start - place)
                                : group[word] << (place - start);
  if (start + kKeyBits > 32) bits |= group[word + 1] << (32 - start + place);
  return bits;
}

// A store of less than a word takes three cycles, so two coefficients are
// stored together. Whether one is waiting for its partner is kept in no
// variable: each candidate has a label for either case. While none is rejected,
// no branch is taken.
#define CANDIDATE(n, next)                                         \
  even_##n : waiting = candidate(group, n, 0) & low_mask;          \
  if (__builtin_expect(waiting < low_limit, 1)) goto odd_##next;   \
  goto even_##next;                                                \
  odd_##n : partner = candidate(group, n, 16) & high_mask;         \
  if (__builtin_expect(partner >= high_limit, 0)) goto odd_##next; \
  *out++ = waiting | partner;                                      \
  goto even_##next

KPLUS_NOINLINE KPLUS_WORD_ALIGNED size_t
kplus_kem_take_block(kplus_kmac_t *kmac, uint32_t *entry, size_t taken) {
  if (!kplus_kmac_await_block(kmac)) {
    kplus_kmac_finish(kmac, NULL, 0);
    return kCoefficients;
  }
  // Or the compiler makes each anew where it is used.
  const uint32_t low_mask = kplus_opaque(0xfff),
                 high_mask = kplus_opaque(0xfff << 16),
                 low_limit = kplus_opaque(KPLUS_MLKEM_Q),
                 high_limit = kplus_opaque(KPLUS_MLKEM_Q << 16);
  const uint32_t block_end = kKmacOutput + 4 * kShake128RateWords;
  uint32_t *out = entry + taken / 2, *const end = entry + kEntryWords;
  uint32_t address = kKmacOutput, group[kGroupWords], partner;
  bool odd = taken % 2;
  uint32_t waiting = odd ? *out : 0;
  do {
    kplus_kmac_read(address = kplus_opaque(address), group, kGroupWords);
    address += 4 * kGroupWords;
    // KMAC computes the next block while the last group is taken.
    if (address == block_end) kplus_kmac_next_block();
    if (odd) goto odd_0;
    goto even_0;
    CANDIDATE(0, 1);
    CANDIDATE(1, 2);
    CANDIDATE(2, 3);
    CANDIDATE(3, 4);
    CANDIDATE(4, 5);
    CANDIDATE(5, 6);
    CANDIDATE(6, 7);
    CANDIDATE(7, 8);
    CANDIDATE(8, 9);
    CANDIDATE(9, 10);
    CANDIDATE(10, 11);
    CANDIDATE(11, 12);
    CANDIDATE(12, 13);
    CANDIDATE(13, 14);
    CANDIDATE(14, 15);
    CANDIDATE(15, 16);
  odd_16:
    odd = true;
    continue;
  even_16:
    odd = false;
  } while (out < end && address != block_end);
  if (out >= end) {
    kplus_kmac_finish(kmac, NULL, 0);
    return kCoefficients;
  }
  *out = waiting;
  return 2 * (size_t)(out - entry) + odd;
}
