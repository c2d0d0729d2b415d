// OTBN itself: loading images, running them, and sharing the block with other
// software. Nothing here is reentrant.
//
// After any failure DMEM is wiped, if OTBN is idle and so allows it. If not,
// the next start or close on the handle wipes it.

#ifndef KPLUS_OTBN_H_
#define KPLUS_OTBN_H_

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "kplus/status.h"

// Words for IMEM or DMEM from address 0, and the LOAD_CHECKSUM that they give.
typedef struct kplus_otbn_segment {
  const uint32_t *words;
  uint32_t count;
  uint32_t checksum;
} kplus_otbn_segment_t;

typedef struct kplus_otbn_image {
  kplus_otbn_segment_t program;
  kplus_otbn_segment_t constants;
  uint32_t mode_address;
} kplus_otbn_image_t;

// One thing that an image does. kplus/images.h has them all.
typedef struct kplus_otbn_entry {
  const kplus_otbn_image_t *image;
  uint32_t mode;  // 0 if the image has none.
  uint32_t instructions;
} kplus_otbn_entry_t;

typedef struct kplus_otbn_input {
  uint32_t address;  // In DMEM.
  const uint32_t *words;
  size_t count;
} kplus_otbn_input_t;

// The members are the driver's, but `err_bits` may be read.
typedef struct kplus_otbn {
  const kplus_otbn_image_t *program, *constants;  // What is resident.
  const kplus_otbn_entry_t *running;
  uint32_t err_bits;    // Of the last run.
  uint32_t scratchpad;  // What kplus/poly.h has left there. A wipe clears it.
  bool open, wipe_owed;
} kplus_otbn_t;

// Takes OTBN, which must be idle, and touches neither memory. Until the close,
// no other software may use OTBN: images stay resident.
KPLUS_CHECKED kplus_status_t kplus_otbn_open(kplus_otbn_t *otbn);

// Waits for any run, and wipes DMEM. The handle is closed if that succeeds.
KPLUS_CHECKED kplus_status_t kplus_otbn_close(kplus_otbn_t *otbn);

// The same, but the handle stays open and the program resident.
KPLUS_CHECKED kplus_status_t kplus_otbn_wipe(kplus_otbn_t *otbn);

// Loads what is not resident, writes `count` inputs and starts the run. The
// inputs are free again when this returns.
KPLUS_CHECKED kplus_status_t kplus_otbn_start(kplus_otbn_t *otbn,
                                              const kplus_otbn_entry_t *entry,
                                              const kplus_otbn_input_t *inputs,
                                              size_t count);

// Waits for the run of `entry`, checks ERR_BITS and INSN_CNT, and reads `count`
// words at `address`. On failure they are zero.
KPLUS_CHECKED kplus_status_t kplus_otbn_finish(kplus_otbn_t *otbn,
                                               const kplus_otbn_entry_t *entry,
                                               uint32_t address, uint32_t *out,
                                               size_t count);

// Another app's place in OTBN, and the caller's memory for a copy of it. Every
// word of both extents must have been written since the last wipe: the chip
// answers a read of any other with an integrity error on Ibex.
typedef struct kplus_otbn_app {
  uint32_t imem_bytes;  // From address 0.
  uint32_t dmem_address, dmem_bytes;
  uint32_t *copy;  // imem_bytes + dmem_bytes of them.
} kplus_otbn_app_t;

// Call after the open and before the first start.
KPLUS_CHECKED kplus_status_t kplus_otbn_save(kplus_otbn_t *otbn,
                                             const kplus_otbn_app_t *app);

// In place of the close: wipes both memories, writes the app and reads it back.
KPLUS_CHECKED kplus_status_t kplus_otbn_restore(kplus_otbn_t *otbn,
                                                const kplus_otbn_app_t *app);

#endif  // KPLUS_OTBN_H_
