#include "stack.h"

// The tests hold these above the deepest chain of calls that GCC and Clang
// produce, at every -O level.
#ifdef __OPTIMIZE__
enum { kShallowBytes = 256, kDeepBytes = 1536 };
#else
enum { kShallowBytes = 512, kDeepBytes = 3072 };
#endif

// Inlined, so that a wipe calls nothing and its frame is its array alone. Saved
// registers would come with padding, where a secret could survive.
KPLUS_ALWAYS_INLINE void zero(volatile uint32_t *words, size_t bytes) {
  for (volatile uint32_t *end = words + bytes / 4; words != end; words += 8) {
    KPLUS_UNROLL(8)
    for (size_t i = 0; i < 8; ++i) words[i] = 0;
  }
}

KPLUS_NOINLINE kplus_status_t kplus_wipe_shallow_stack(kplus_status_t status) {
  uint32_t below[kShallowBytes / 4];
  zero(below, sizeof below);
  return status;
}

KPLUS_NOINLINE kplus_status_t kplus_wipe_deep_stack(kplus_status_t status) {
  uint32_t below[kDeepBytes / 4];
  zero(below, sizeof below);
  return status;
}
