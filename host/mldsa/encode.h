// Bit packing (FIPS 204, section 7.1). Fields are unsigned, as they are stored.

#ifndef KPLUS_HOST_MLDSA_ENCODE_H_
#define KPLUS_HOST_MLDSA_ENCODE_H_

#include "level.h"

// Packs in place, so that the slot holds a packed_poly_t, and copies the bytes
// to `out` unless it is NULL.
void kplus_pack(uint8_t *out, field_poly_t *poly, unsigned bits);
void kplus_unpack(field_poly_t *poly, const uint8_t *in, unsigned bits);

// Turns fields into a narrow polynomial in place, and adds `offset` to each.
KPLUS_INLINE narrow_poly_t *narrow_fields(field_poly_t *poly, uint32_t offset) {
  narrow_poly_t *narrow = &slot_of(poly)->narrow;
  narrow_pack(narrow, poly->fields, offset);
  return narrow;
}

// -s as a narrow polynomial, from a key's eta - s. With eta = 2, `count` may be
// 2. Returns 0 if every field is in range.
uint32_t kplus_unpack_small(const level_t *level, narrow_poly_t *out,
                            const uint8_t *in, size_t count);

// Algorithm 20, for k polynomials of public hints with at most omega ones.
void kplus_pack_hints(const level_t *level, uint8_t *out,
                      const hint_poly_t *hints);

// Whether Algorithm 21 accepts the encoding.
bool kplus_hints_valid(const level_t *level, const uint8_t *hints);

#endif  // KPLUS_HOST_MLDSA_ENCODE_H_
