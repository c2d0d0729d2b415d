// Bit packing (FIPS 204, section 7.1). Fields are unsigned, as they are stored.

#ifndef KPLUS_HOST_MLDSA_ENCODE_H_
#define KPLUS_HOST_MLDSA_ENCODE_H_

#include "level.h"

// Packs a slot's fields at its own start, and copies them to `out` unless NULL.
void kplus_pack(uint8_t *out, slot_t fields, unsigned bits);
void kplus_unpack(slot_t fields, const uint8_t *in, unsigned bits);

// -s as a narrow polynomial, from a key's eta - s. With eta = 2, `count` may be
// 2. Returns 0 if every field is in range.
uint32_t kplus_unpack_small(const level_t *level, uint32_t *narrow,
                            const uint8_t *in, size_t count);

// Algorithm 20, for k slots of public bits that hold at most omega ones.
void kplus_pack_hints(const level_t *level, uint8_t *out, const slot_t *hints);

// Whether Algorithm 21 accepts the encoding.
bool kplus_hints_valid(const level_t *level, const uint8_t *hints);

#endif  // KPLUS_HOST_MLDSA_ENCODE_H_
