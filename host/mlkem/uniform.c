#include "uniform.h"

#include "../otbn_bus.h"

// A group is six words, which hold 16 candidates.
enum { kGroupWords = 6 };

// Candidate n of a group at bit `place` of a word, among other bits.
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
// clang-format off
#define CANDIDATE(n, next)                                              \
  even_##n:                                                             \
    waiting = candidate(group, n, 0) & low_mask;                        \
    if (__builtin_expect(waiting < low_limit, 1)) goto odd_##next;      \
    goto even_##next;                                                   \
  odd_##n:                                                              \
    partner = candidate(group, n, 16) & high_mask;                      \
    if (__builtin_expect(partner >= high_limit, 0)) goto odd_##next;    \
    *out = waiting | partner;                                           \
    KPLUS_HIDDEN(out);  /* Or GCC keeps a copy for each path. */        \
    ++out;                                                              \
    goto even_##next
// clang-format on

KPLUS_NOINLINE KPLUS_WORD_ALIGNED size_t kplus_kem_sample(kplus_kmac_t *kmac,
                                                          uint32_t *entry,
                                                          size_t taken,
                                                          bool yields) {
  // Or the compiler makes each anew where it is used.
  const uint32_t low_mask = kplus_opaque(0xfff),
                 high_mask = kplus_opaque(0xfff << 16),
                 low_limit = kplus_opaque(KPLUS_MLKEM_Q),
                 high_limit = kplus_opaque(KPLUS_MLKEM_Q << 16),
                 block_end = kplus_opaque(kKmacOutput + 4 * kShake128RateWords);
  uint32_t *out = entry + taken / 2, *const end = entry + kEntryWords;
  bool odd = taken % 2;
  uint32_t waiting = odd ? *out : 0, partner, group[kGroupWords];
  while (kplus_kmac_await_block(kmac)) {
    uint32_t address = kKmacOutput;
    do {
      kplus_kmac_read(address, group, kGroupWords);
      address = kplus_opaque(address + 4 * kGroupWords);
      // KMAC computes the next block while the last group is taken.
      if (__builtin_expect(address == block_end, 0)) kplus_kmac_next_block();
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
    if (out >= end) break;
    if (yields && kplus_otbn_status() != kKplusBusy) {
      *out = waiting;
      return 2 * (size_t)(out - entry) + odd;
    }
  }
  kplus_kmac_finish(kmac, NULL, 0);
  return kCoefficients;
}
