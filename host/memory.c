#include "memory.h"

// The stores are volatile, so no compiler drops them or calls a slow memcpy.

KPLUS_WORD_ALIGNED void kplus_copy(void *to, const void *from, size_t size) {
  enum { kWords = KPLUS_COMPACT ? 1 : 8 };
  volatile uint8_t *target = to;
  const uint8_t *source = from;
  if (((uintptr_t)to | (uintptr_t)from) % 4 == 0) {
    for (; size >= 4 * kWords;
         size -= 4 * kWords, target += 4 * kWords, source += 4 * kWords) {
      uint32_t words[kWords];
      KPLUS_UNROLL(8)
      for (size_t i = 0; i < kWords; ++i)
        words[i] = ((const kplus_word_t *)source)[i];
      KPLUS_UNROLL(8)
      for (size_t i = 0; i < kWords; ++i)
        ((volatile kplus_word_t *)target)[i] = words[i];
    }
  }
  for (; size; --size) *target++ = *source++;
}

const kplus_word_t *kplus_aligned(const uint8_t *bytes, size_t size,
                                  uint32_t *room) {
  if ((uintptr_t)bytes % 4 == 0) return (const kplus_word_t *)bytes;
  kplus_copy(room, bytes, size);
  return room;
}

KPLUS_INLINE volatile uint8_t *wipe_runs(volatile uint8_t *target,
                                         const volatile uint8_t *end,
                                         size_t words) {
  for (const volatile uint8_t *last =
           end - (size_t)(end - target) % (4 * words);
       target != last; target += 4 * words) {
    KPLUS_UNROLL(16)
    for (size_t i = 0; i < words; ++i) ((volatile kplus_word_t *)target)[i] = 0;
  }
  return target;
}

KPLUS_WORD_ALIGNED void kplus_wipe(void *data, size_t size) {
  if (!data) return;
  volatile uint8_t *target = data, *end = target + size;
  if ((uintptr_t)data % 4 == 0) {
    if (!KPLUS_COMPACT) target = wipe_runs(target, end, 16);
    target = wipe_runs(target, end, 1);
  }
  while (target != end) *target++ = 0;
}

KPLUS_WORD_ALIGNED uint32_t kplus_difference(const void *a, const void *b,
                                             size_t size) {
  const uint8_t *x = a, *y = b;
  uint32_t difference = 0;
  if (!KPLUS_COMPACT && ((uintptr_t)a | (uintptr_t)b) % 4 == 0) {
    for (; size >= 4; size -= 4, x += 4, y += 4)
      difference |= *(const kplus_word_t *)x ^ *(const kplus_word_t *)y;
  }
  for (; size; --size) difference |= *x++ ^ *y++;
  return difference;
}
