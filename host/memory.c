#include "memory.h"

// The stores are volatile, so no compiler drops them or calls a slow memcpy.

void kplus_copy(void *to, const void *from, size_t size) {
  volatile uint8_t *target = to;
  const uint8_t *source = from;
  if (((uintptr_t)to | (uintptr_t)from) % 4 == 0) {
    for (; size >= 8; size -= 8, target += 8, source += 8) {
      kplus_word_t low = ((const kplus_word_t *)source)[0];
      kplus_word_t high = ((const kplus_word_t *)source)[1];
      ((volatile kplus_word_t *)target)[0] = low;
      ((volatile kplus_word_t *)target)[1] = high;
    }
  }
  for (; size; --size) *target++ = *source++;
}

void kplus_wipe(void *data, size_t size) {
  volatile uint8_t *target = data;
  if (!data) return;
  if ((uintptr_t)data % 4 == 0) {
    for (; size >= 32; size -= 32, target += 32) {
      KPLUS_UNROLL(8)
      for (size_t i = 0; i < 8; ++i) ((volatile kplus_word_t *)target)[i] = 0;
    }
  }
  for (; size; --size) *target++ = 0;
}

KPLUS_WORD_ALIGNED uint32_t kplus_difference(const void *a, const void *b,
                                             size_t size) {
  const uint8_t *x = a, *y = b;
  uint32_t difference = 0;
  for (size_t i = 0; i < size; ++i) difference |= x[i] ^ y[i];
  return difference;
}
