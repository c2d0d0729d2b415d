// The workspace of a product that takes more than the kernel.

#ifndef KPLUS_HOST_RING_WORKSPACE_H_
#define KPLUS_HOST_RING_WORKSPACE_H_

enum {
  kLanesAWord = 4 / sizeof(lane_t),
  kOperandWords = kOperandLanes / kLanesAWord,
  kResultWords = kResultLanes / kLanesAWord,
  kGroup = 4,  // Lanes are written so many at a time.
};

// Lanes that are written as words, or by the driver, and read one at a time.
typedef residue_t __attribute__((may_alias)) stored_lane_t;

typedef KPLUS_VIEW work {
  kplus_word_t operands[2][kOperandWords];  // Of the next run.
  uint32_t result[kResultWords];            // Of the last run.
  uint32_t sums[kSumCount];  // Of the results so far, by the exponent of X.
}
work_t;

// Writes the low bits of kGroup values as lanes. It stores whole words, since
// Ibex takes three times as long over less.
KPLUS_INLINE void store_group(kplus_word_t *to, const uint32_t *values) {
  KPLUS_UNROLL(4)
  for (size_t i = 0; i < kGroup; i += kLanesAWord) {
    *to++ = kLanesAWord == 1 ? values[i]
                             : (values[i] & 0xffff) | values[i + 1] << 16;
  }
}

#endif  // KPLUS_HOST_RING_WORKSPACE_H_
