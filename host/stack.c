#include "stack.h"

// The tests hold these above the deepest chain of calls that GCC and Clang
// produce, at every -O level.
#ifdef __OPTIMIZE__
enum { kShallowBytes = 192, kDeepBytes = 1536 };
#else
enum { kShallowBytes = 512, kDeepBytes = 2560 };
#endif

KPLUS_NOINLINE kplus_status_t kplus_wipe_shallow_stack(kplus_status_t status) {
  uint32_t below[kShallowBytes / 4];
  kplus_wipe(below, sizeof below);
  return status;
}

KPLUS_NOINLINE kplus_status_t kplus_wipe_deep_stack(kplus_status_t status) {
  uint32_t below[kDeepBytes / 4];
  kplus_wipe(below, sizeof below);
  return status;
}
