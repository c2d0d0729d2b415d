// A product with a sparse ternary b on Ibex alone, modulo X^N - WRAP_SIGN: one
// rotation of a is added or subtracted for each term of b. Addresses follow b,
// so this does not run in constant time.
//
// A word holds LANES coefficients, each with MIDDLE added, and BLOCK words are
// summed at a time. Every rotation must start on a word. With one of CLASSES,
// there is a table of X^s a for each s below LANES. With LANES of them, the
// terms are sorted into classes by their exponent modulo LANES, and each
// class's sum is moved into place once.
//
// With a WINDOW, which needs the classes, two terms that are at most so far
// apart count as one. They take their rotation from a table of a + X^d a or a -
// X^d a.

#include "modulo.h"

enum {
  kLaneBits = 32 / LANES,
  kWords = (N + LANES - 1) / LANES,
  kAlignments = LANES / CLASSES,
  kLead = CLASSES > 1,  // A sum that moves up starts a word early.
  kSumWords = (kLead + kWords + BLOCK - 1) / BLOCK * BLOCK,
  // A table is X^-N a and then a, which starts at kOrigin.
  kOrigin = kWords + 1 + WINDOW,
  kTableWords = kOrigin + kSumWords,
  // Two lanes are residues modulo Q, with room to add so many before a mask.
  kChunk = LANES == 2 ? 65536 / Q - 1 : N,
};
static const uint32_t kOnes = LANES == 1 ? 1 : LANES == 2 ? 0x10001 : 0x1010101;

// b, as a key would be stored for this method.
typedef struct terms {
  uint32_t start;       // What each class's sum starts from.
  uint32_t correction;  // What their total lacks.
  uint32_t counts[CLASSES]
                 [2];  // Of the terms to add, and of those to subtract.
  uint32_t offsets[];  // Of their rotations among the tables, in bytes.
} terms_t;

typedef struct work {
  uint32_t tables[kAlignments + 2 * WINDOW]
                 [kTableWords];  // With zeros at their ends.
  uint32_t sums[CLASSES][kSumWords];
} work_t;

KPLUS_INLINE uint32_t masked(uint32_t x) {
  return LANES == 2 ? x & (Q - 1) * kOnes : x;
}

// The word that starts so many lanes below `upper`.
KPLUS_INLINE uint32_t between(uint32_t lower, uint32_t upper, int lanes) {
  if (lanes == 0) return upper;
  return upper << kLaneBits * lanes | lower >> (32 - kLaneBits * lanes);
}

KPLUS_NOINLINE void rotations_prepare(work_t *restrict work,
                                      const uint32_t *restrict a) {
  uint32_t *table = work->tables[0] + kOrigin, lower = 0;
  KPLUS_UNROLL(4)
  for (int j = 0; j < kWords; ++j) {
    uint32_t word = a[j], wrapped = between(lower, word, kWords * LANES - N);
    table[j] = lower = word;
    table[j - kWords] = WRAP_SIGN > 0 ? wrapped : 2 * MIDDLE * kOnes - wrapped;
  }
  lower = 0;
  KPLUS_UNROLL(4)
  for (int j = kOrigin - kWords; kAlignments > 1 && j < kOrigin + kWords; ++j) {
    uint32_t word = work->tables[0][j];
    KPLUS_UNROLL(4)
    for (int s = 1; s < LANES; ++s)
      work->tables[s][j] = between(lower, word, s);
    lower = word;
  }
  KPLUS_UNROLL(8)
  for (int d = 1; d <= WINDOW; ++d) {
    uint32_t *sums = work->tables[2 * d - 1] + kOrigin;
    uint32_t *differences = work->tables[2 * d] + kOrigin;
    lower = 0;
    KPLUS_UNROLL(4)
    for (int j = -kWords; j < kWords; ++j) {
      uint32_t upper = table[j - d / LANES], word = table[j];
      uint32_t moved = between(lower, upper, d % LANES);
      lower = upper;
      sums[j] = masked(word + moved);
      differences[j] =
          masked(word - moved + (LANES == 2 ? Q : 2 * MIDDLE) * kOnes);
    }
  }
}

KPLUS_INLINE void add_rotation(uint32_t *sums, const uint32_t *rotation,
                               bool subtract) {
  KPLUS_UNROLL(10)
  for (int i = 0; i < BLOCK; i += 2) {
    uint32_t even = rotation[i], odd = rotation[i + 1];
    KPLUS_LOADED(even, odd);
    sums[i] = subtract ? sums[i] - even : sums[i] + even;
    sums[i + 1] = subtract ? sums[i + 1] - odd : sums[i + 1] + odd;
    KPLUS_LOADED(sums[i], sums[i + 1]);
  }
}

// Sets the bits of two lanes that are above their residues.
KPLUS_INLINE void set_headroom(uint32_t *sums, uint32_t bits) {
  KPLUS_UNROLL(20)
  for (int i = 0; i < BLOCK; ++i)
    sums[i] = masked(sums[i]) | (bits & ~masked(~0u));
}

KPLUS_INLINE void add_rotations(uint32_t *sums, const uint8_t *tables,
                                const uint32_t *offset, const uint32_t *end,
                                bool subtract) {
  while (offset != end) {
    const uint32_t *stop = end - offset > kChunk ? offset + kChunk : end;
    if (subtract)
      set_headroom(sums, ~0u);  // The lanes then have room to borrow.
    const uint32_t *rotation = (const uint32_t *)(tables + *offset);
    do {
      uint32_t next = *++offset;
      add_rotation(sums, rotation, subtract);
      rotation = (const uint32_t *)(tables + next);
    } while (offset != stop);
    set_headroom(sums, 0);
  }
}

// Four lanes come out with 128 added, and the others as residues in [0, Q).
// b's offsets must be followed by one more word.
KPLUS_NOINLINE void rotations_finish(uint32_t *restrict out,
                                     work_t *restrict work,
                                     const terms_t *restrict b) {
  const uint32_t *plus = b->offsets;
  for (int lane = 0; lane < CLASSES; ++lane) {
    const uint32_t *minus = plus + b->counts[lane][0];
    const uint32_t *end = minus + b->counts[lane][1];
    for (int at = 0; at < kSumWords; at += BLOCK) {
      const uint8_t *tables = (const uint8_t *)(work->tables[0] + at);
      uint32_t sums[BLOCK];
      KPLUS_UNROLL(20)
      for (int i = 0; i < BLOCK; ++i) sums[i] = b->start;
      add_rotations(sums, tables, plus, minus, false);
      add_rotations(sums, tables, minus, end, true);
      KPLUS_UNROLL(20)
      for (int i = 0; i < BLOCK; ++i) work->sums[lane][at + i] = sums[i];
    }
    plus = end;
  }
  KPLUS_UNROLL(4)
  for (int j = 0; j < kWords; ++j) {
    uint32_t total = b->correction;
    KPLUS_UNROLL(4)
    for (int lane = 0; lane < CLASSES; ++lane)
      total += between(work->sums[lane][j], work->sums[lane][j + kLead], lane);
    out[j] = LANES == 1 ? modulo_q(total) : masked(total);
  }
}
