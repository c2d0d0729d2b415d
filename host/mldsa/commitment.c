#include "commitment.h"

void kplus_decompose_all(const level_t *level, slot_t slot) {
  const rounding_t rounding = level->rounding;
  KPLUS_UNROLL(4)
  for (size_t n = 0; n < KPLUS_N; ++n) slot[n] = decompose(rounding, slot[n]);
}

void kplus_absorb_high(session_t *session, const slot_t parts) {
  uint32_t words[6 * kBytesPerBit / 4];
  session->level->pack_high(words, parts);
  kplus_kmac_absorb(&session->kmac, words,
                    session->level->w1_bits * (size_t)kBytesPerBit);
}
