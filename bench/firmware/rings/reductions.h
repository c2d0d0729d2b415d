// Three ways for an NTT on Ibex to multiply modulo PRIME. REDUCTION chooses
// one.
//
// `times` multiplies by a twiddle exactly, since the table allows for whatever
// factor the reduction leaves. The other functions leave constant factors,
// which the inverse transform's last twiddles take off.

#include "memory.h"

#define PLANTARD \
  1  // Montgomery's product without its high half: for PRIME < 2^14.
#define BARRETT 2
#define K_RED 3  // Longa and Naehrig's, for PRIME = 3 * 2^12 + 1.

// Only Barrett's twiddles need a second word.
enum { kTwiddleWords = REDUCTION == BARRETT ? 2 : 1 };

// Constants that stay in registers, or the compiler multiplies by shifts.
typedef struct field {
  uint32_t prime, inverse;  // inverse * PRIME = 1 modulo 2^32.
} field_t;

KPLUS_INLINE field_t field(void) {
  return (field_t){kplus_opaque(PRIME), kplus_opaque(PRIME_INVERSE)};
}

KPLUS_INLINE uint32_t high(uint32_t a, uint32_t b) {
  return (uint32_t)((uint64_t)a * b >> 32);
}

KPLUS_INLINE uint32_t signed_high(uint32_t a, uint32_t b) {
  return (uint32_t)((int64_t)(int32_t)a * (int32_t)b >> 32);
}

// 3 x, which is within 12,285 + |x| / 4,096.
KPLUS_INLINE uint32_t k_red(uint32_t x) {
  return 3 * (x & 4095) - (uint32_t)((int32_t)x >> 12);
}

// Plantard's takes x in [0, 2^32 / PRIME) to [0, PRIME). Barrett's takes any x
// to
// (-PRIME / 4, 5 PRIME / 4). K-RED's needs x times the twiddle to fit 32 bits.
KPLUS_INLINE uint32_t times(uint32_t x, const uint32_t *twiddle, field_t f) {
  if (REDUCTION == PLANTARD) return high(x * twiddle[0], f.prime);
  if (REDUCTION == K_RED) return k_red(x * twiddle[0]);
  return x * twiddle[0] - signed_high(x, twiddle[kTwiddleWords - 1]) * f.prime;
}

// K-RED's values grow 2.5 times a layer, so each pass starts with this.
KPLUS_INLINE uint32_t restrained(uint32_t x) {
  return REDUCTION == K_RED ? k_red(x) : x;
}

// A pointwise product is `dot_end` of a sum of `dot_term`s, whose second
// factors have been through `dot_factor` or `times`.

KPLUS_INLINE uint32_t dot_factor(uint32_t x, field_t f) {
  const uint32_t one = PLANTARD_ONE;
  return REDUCTION == PLANTARD ? times(x, &one, f) : restrained(x);
}

KPLUS_INLINE uint32_t dot_term(uint32_t a, uint32_t b, field_t f) {
  if (REDUCTION != BARRETT) return restrained(a) * b;
  return signed_high(a, b) -
         signed_high(a * kplus_opaque(b * f.inverse), f.prime);
}

KPLUS_INLINE uint32_t dot_end(uint32_t sum, field_t f) {
  return REDUCTION == PLANTARD ? high(sum * f.inverse, f.prime)
                               : restrained(restrained(sum));
}
