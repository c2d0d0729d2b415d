// The part of the C library that the peers use. The cross compiler has none.

#ifndef KPLUS_BENCH_PEERS_STRING_H_
#define KPLUS_BENCH_PEERS_STRING_H_

#include <stddef.h>

void *memcpy(void *to, const void *from, size_t size);
void *memset(void *to, int value, size_t size);

#endif  // KPLUS_BENCH_PEERS_STRING_H_
