#include "otbn_layout.h"

#include "../otbn_bus.h"

// As in otbn_bus.c, words move in bursts: all the loads, then the stores.
enum { kLanes = 8, kLimbs = 4, kQuarterWords = kEntryWords / kLimbs };

// Limb l has segments l and l + 4.
KPLUS_ALWAYS_INLINE uint32_t place_of(uint32_t segment) {
  return 8 * (segment % kLimbs) + 4 * (segment / kLimbs);
}

KPLUS_NOINLINE KPLUS_WORD_ALIGNED void kplus_kem_send(uint32_t address,
                                                      const kplus_word_t *words,
                                                      unsigned bits) {
  address += kOtbnDmem;
  for (const kplus_word_t *end = words + bits; words != end; ++words) {
    const kplus_word_t *next = words;
    uint32_t burst[kLanes];
    KPLUS_UNROLL(8)
    for (uint32_t s = 0; s < kLanes; ++s) {
      burst[s] = *next;
      if (s + 1 < kLanes) next += bits;
    }
    KPLUS_UNROLL(8)
    for (uint32_t s = 0; s < kLanes; ++s)
      kplus_port_write32(address + place_of(s), burst[s]);
    address = kplus_opaque(address + kWideBytes);
  }
}

KPLUS_NOINLINE KPLUS_WORD_ALIGNED void kplus_kem_receive(uint32_t address,
                                                         kplus_word_t *words,
                                                         unsigned bits) {
  address += kOtbnDmem;
  for (kplus_word_t *end = words + bits; words != end; ++words) {
    kplus_word_t *next = words;
    uint32_t burst[kLanes];
    KPLUS_UNROLL(8)
    for (uint32_t s = 0; s < kLanes; ++s)
      burst[s] = kplus_port_read32(address + place_of(s));
    KPLUS_UNROLL(8)
    for (uint32_t s = 0; s < kLanes; ++s) {
      *next = burst[s];
      if (s + 1 < kLanes) next += bits;
    }
    address = kplus_opaque(address + kWideBytes);
  }
}

// Of a polynomial whose quarters are `quarter` words apart, each limb of a wide
// word has two words of its quarter.
KPLUS_ALWAYS_INLINE size_t in_quarters(size_t lane, size_t quarter) {
  return lane / 2 * quarter + lane % 2;
}

// A step of one term is a wide word.
KPLUS_ALWAYS_INLINE void load_step(uint32_t *step, const kplus_word_t *words,
                                   size_t quarter) {
  KPLUS_UNROLL(8)
  for (size_t lane = 0; lane < kLanes; ++lane)
    step[lane] = words[in_quarters(lane, quarter)];
}

// Returns the address that is `distance` further on.
KPLUS_ALWAYS_INLINE uint32_t store_step(uint32_t address, const uint32_t *step,
                                        uint32_t distance) {
  KPLUS_UNROLL(8)
  for (uint32_t lane = 0; lane < kLanes; ++lane)
    kplus_port_write32(address + 4 * lane, step[lane]);
  return kplus_opaque(address + distance);
}

KPLUS_ALWAYS_INLINE uint32_t send_two_steps(uint32_t address,
                                            uint32_t step_bytes,
                                            const kplus_word_t *words,
                                            size_t quarter) {
  uint32_t first[kLanes], second[kLanes];
  load_step(first, words, quarter);
  load_step(second, words + 2, quarter);
  return store_step(store_step(address, first, step_bytes), second, step_bytes);
}

// A block is two steps.
static KPLUS_NOINLINE KPLUS_WORD_ALIGNED void send_entry(
    uint32_t address, uint32_t step_bytes, const kplus_word_t *words,
    const kplus_word_t *end) {
  for (; words != end; words += 4)
    address = send_two_steps(address, step_bytes, words, kQuarterWords);
}

// Two blocks are three steps and a gap.
static KPLUS_NOINLINE KPLUS_WORD_ALIGNED void send_packed(
    uint32_t address, uint32_t step_bytes, const kplus_word_t *words,
    const kplus_word_t *end) {
  const size_t quarter = kKeyPolyWords / kLimbs;
  for (; words != end; words += 6) {
    uint32_t third[kLanes];
    address = send_two_steps(address, step_bytes, words, quarter);
    load_step(third, words + 4, quarter);
    address = store_step(address, third, 2 * step_bytes);
  }
}

void kplus_kem_send_row(uint32_t address, const kem_row_t *row, size_t k,
                        size_t first, size_t end) {
  const uint32_t step_bytes = (uint32_t)k * kWideBytes;
  for (size_t j = 0; j < k; ++j) {
    const kplus_word_t *term = row->first + j * row->stride;
    const uint32_t place = kOtbnDmem + address + (uint32_t)j * kWideBytes;
    if (row->packed) {
      send_packed(place, step_bytes, term + 3 * first, term + 3 * end);
    } else {
      send_entry(place, step_bytes, term + 4 * first, term + 4 * end);
    }
  }
}

KPLUS_NOINLINE KPLUS_WORD_ALIGNED void kplus_kem_receive_key(
    uint32_t address, kplus_word_t *words) {
  const size_t quarter = kKeyPolyWords / kLimbs;
  address += kOtbnDmem;
  for (kplus_word_t *end = words + quarter; words != end; words += 4) {
    uint32_t burst[2 * kLanes];
    KPLUS_UNROLL(16)
    for (uint32_t i = 0; i < 2 * kLanes; ++i)
      burst[i] = kplus_port_read32(address + 4 * i);
    KPLUS_UNROLL(16)
    for (size_t i = 0; i < 2 * kLanes; ++i)
      words[i / kLanes * 2 + in_quarters(i % kLanes, quarter)] = burst[i];
    address = kplus_opaque(address + 2 * kWideBytes);
  }
}
