// Copying and wiping, and the marks that the rest of the library uses.

#ifndef KPLUS_HOST_MEMORY_H_
#define KPLUS_HOST_MEMORY_H_

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "kplus/port.h"
#include "kplus/status.h"

#define KPLUS_ALWAYS_INLINE static inline __attribute__((always_inline))
#define KPLUS_NOINLINE __attribute__((noinline))
#define KPLUS_PRAGMA(text) _Pragma(#text)
#define KPLUS_ALWAYS_UNROLL(count) KPLUS_PRAGMA(GCC unroll count)

// For code that only decides what to do next. Compilers then make it small.
#define KPLUS_COLD __attribute__((cold))

// -Os and -Oz ask for compact code, without the paths that are only for speed.
#ifdef __OPTIMIZE_SIZE__
#define KPLUS_COMPACT 1
#else
#define KPLUS_COMPACT 0
#endif

// Compact code keeps its loops rolled, and the compiler decides what to inline.
// A file can ask for that too, by defining this before its first include.
#ifndef KPLUS_ROLLED
#define KPLUS_ROLLED KPLUS_COMPACT
#endif

#if KPLUS_ROLLED
#define KPLUS_INLINE static inline
#define KPLUS_WORD_ALIGNED
#define KPLUS_UNROLL(count)
#else
#define KPLUS_INLINE KPLUS_ALWAYS_INLINE
// Ibex fetches whole words, so a loop's speed depends on where in a word it
// starts. With this mark, that does not change with the code linked before it.
#define KPLUS_WORD_ALIGNED __attribute__((aligned(4)))
#define KPLUS_UNROLL(count) KPLUS_ALWAYS_UNROLL(count)
#endif

#define KPLUS_TRY(call)                            \
  do {                                             \
    kplus_status_t try_status = (call);            \
    if (try_status != kKplusOk) return try_status; \
  } while (0)

// A word that may stand for four bytes of anything.
typedef uint32_t __attribute__((may_alias)) kplus_word_t;

// In place of `struct`, for a type that shares its memory with others. The
// compiler then assumes nothing about which of them a pointer can reach.
#define KPLUS_VIEW struct __attribute__((may_alias))

// Returns a value that derives from a secret, and is public from here on.
KPLUS_INLINE uint32_t kplus_declassified(uint32_t value) {
  kplus_port_declassify(&value, sizeof value);
  return value;
}

// Makes the compiler forget all that it knows of a variable's value.
#define KPLUS_HIDDEN(variable) __asm__("" : "+r"(variable))

// Hides a value from the compiler, which might turn a mask into a branch.
KPLUS_ALWAYS_INLINE uint32_t kplus_opaque(uint32_t value) {
  KPLUS_HIDDEN(value);
  return value;
}

// Makes the compiler have both values in registers here, and keeps these marks
// in their order. Ibex stalls if the instruction after a load uses its result,
// so a loop loads its next operands before it works on the present ones.
#define KPLUS_LOADED(a, b) __asm__ volatile("" : "+r"(a), "+r"(b))

// The two must not overlap.
void kplus_copy(void *to, const void *from, size_t size);

// Bytes as words: where they are if that is on a word boundary, and otherwise
// as a copy in `room`.
const kplus_word_t *kplus_aligned(const uint8_t *bytes, size_t size,
                                  uint32_t *room);

// Writes zeros, even where nothing reads them. `data` may be NULL.
void kplus_wipe(void *data, size_t size);

// Returns `status`, the failure of a call, after zeroing that call's output.
static inline kplus_status_t kplus_zeroed(kplus_status_t status, void *out,
                                          size_t size) {
  kplus_wipe(out, size);
  return status;
}

// Whether a caller has given a length, and nothing of that length.
KPLUS_INLINE bool kplus_missing(const void *data, size_t length) {
  return !data && length;
}

// The OR of all differences between the bytes, in constant time.
uint32_t kplus_difference(const void *a, const void *b, size_t size);

#endif  // KPLUS_HOST_MEMORY_H_
