// 256-bit words. Nothing here branches on their value, so that memcheck can
// follow secrets through the model.

#pragma once

#include <cstdint>

using u128 = unsigned __int128;

struct Word {
  uint64_t limb[4];
};

// Bits `shift` to `shift` + 255 of high:low.
inline Word Funnel(const Word &high, const Word &low, unsigned shift) {
  const uint64_t all[8] = {low.limb[0],  low.limb[1],  low.limb[2],
                           low.limb[3],  high.limb[0], high.limb[1],
                           high.limb[2], high.limb[3]};
  Word y;
  for (unsigned i = 0; i < 4; ++i) {
    const uint64_t *from = all + i + shift / 64;
    y.limb[i] = (u128{from[1]} << 64 | from[0]) >> shift % 64;
  }
  return y;
}

// y = a + b + carry. Returns the carry out.
inline unsigned Add(Word &y, const Word &a, const Word &b, unsigned carry) {
  for (unsigned i = 0; i < 4; ++i) {
    u128 sum = u128{a.limb[i]} + b.limb[i] + carry;
    y.limb[i] = sum;
    carry = sum >> 64;
  }
  return carry;
}

template <typename Operation>
Word Bitwise(const Word &a, const Word &b, Operation operation) {
  Word y;
  for (unsigned i = 0; i < 4; ++i) y.limb[i] = operation(a.limb[i], b.limb[i]);
  return y;
}

inline Word Not(const Word &a) {
  return Bitwise(a, a, [](uint64_t x, uint64_t) { return ~x; });
}

// y = a - b - borrow. Returns the borrow out.
inline unsigned Subtract(Word &y, const Word &a, const Word &b,
                         unsigned borrow) {
  return Add(y, a, Not(b), borrow ^ 1) ^ 1;
}

inline Word Select(uint64_t bit, const Word &a, const Word &b) {
  return Bitwise(
      a, b, [bit](uint64_t x, uint64_t y) { return y ^ (-bit & (x ^ y)); });
}
