// The state of the KMAC driver. It is public only so that a caller can allocate
// a stream that holds one.

#ifndef KPLUS_KMAC_STATE_H_
#define KPLUS_KMAC_STATE_H_

#include <stdint.h>

#include "kplus/status.h"

// The members are the driver's.
typedef struct kplus_kmac {
  kplus_status_t status;  // KMAC's first error since the open, or kKplusOk.
  uint32_t config;        // KMAC's configuration, as the open found it.
  uint32_t rate;          // The words in a block of output.
  uint32_t position;      // The words of this block that have been read.
  uint32_t phase;         // Idle, absorbing or squeezing.
} kplus_kmac_t;

#endif  // KPLUS_KMAC_STATE_H_
