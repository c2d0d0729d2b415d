// x mod Q for x below 2^31. With the library's flags, GCC would divide.

#include "memory.h"

KPLUS_INLINE uint32_t modulo_q(uint32_t x) {
  if ((Q & (Q - 1)) == 0) return x % Q;
  const int shift = 31 + 32 - __builtin_clz(Q);
  const uint32_t reciprocal = (uint32_t)((1ull << shift) / Q + 1);
  return x - (uint32_t)((uint64_t)x * reciprocal >> shift) * Q;
}
