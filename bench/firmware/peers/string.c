// The simulation's runtime moves single bytes, which would slow a peer. These
// take its place, and move words with the routines that kplus itself uses.

#include "string.h"

#include "memory.h"

void *memcpy(void *to, const void *from, size_t size) {
  kplus_copy(to, from, size);
  return to;
}

void *memset(void *to, int value, size_t size) {
  if (value == 0) {
    kplus_wipe(to, size);
  } else {
    // Through volatile, or GCC would turn this loop into a call of memset.
    for (volatile uint8_t *at = to; size; --size) *at++ = (uint8_t)value;
  }
  return to;
}
