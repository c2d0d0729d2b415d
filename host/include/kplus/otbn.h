// OTBN itself: loading images, running them, and sharing the block with other
// software. Nothing here is reentrant.
//
// A call that returns kKplusBadArgument has touched neither OTBN nor the
// handle, and one that returns kKplusBusy has not touched OTBN. Any other
// failure of a start or a finish ends what the handle had under way, and wipes
// DMEM if the handle has written there. If OTBN is busy, or other software has
// used it since, the next start or close does that wipe.

#ifndef KPLUS_OTBN_H_
#define KPLUS_OTBN_H_

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "kplus/status.h"

#ifdef __cplusplus
extern "C" {
#endif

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

// The members are the driver's, but `err_bits` may be read. A handle is known
// by its address, so a copy of it does not inherit a run, or what runs have
// left.
typedef struct kplus_otbn {
  const kplus_otbn_image_t *image;  // The last one started.
  const kplus_otbn_entry_t *running;
  // The entry whose results later runs build on, and how many runs have added
  // to those results. Whoever starts the runs sets both, and gives them their
  // meaning. A wipe, a failure or another image sets `kept` to NULL.
  const kplus_otbn_entry_t *kept;
  uint8_t kept_runs;
  bool has_program, has_constants;  // Which parts of `image` are resident.
  bool interrupted;  // Other software has ended what runs had left in DMEM.
  bool dirty;        // The handle has written to DMEM since its last wipe.
  bool used;         // It has written to OTBN, or wiped it, since the open.
  uint32_t open;
  uint32_t err_bits;  // Of the last run.
} kplus_otbn_t;

// Needs OTBN to be idle, and touches neither memory. On failure the handle is
// as it was. Images stay resident until the close. If other software uses OTBN
// between two calls, the handle notices, and loads its image again.
KPLUS_CHECKED kplus_status_t kplus_otbn_open(kplus_otbn_t *otbn);

// Waits for any run, and wipes DMEM. The handle is closed if that succeeds.
KPLUS_CHECKED kplus_status_t kplus_otbn_close(kplus_otbn_t *otbn);

// The same, but the handle stays open and the program resident.
KPLUS_CHECKED kplus_status_t kplus_otbn_wipe(kplus_otbn_t *otbn);

// Loads what is not resident, writes `count` inputs and starts the run. The
// inputs are free again when this returns. The modes of an image build on each
// other's runs, so after other software has come between two of them, this
// returns kKplusBadSequence once.
KPLUS_CHECKED kplus_status_t kplus_otbn_start(kplus_otbn_t *otbn,
                                              const kplus_otbn_entry_t *entry,
                                              const kplus_otbn_input_t *inputs,
                                              size_t count);

// Waits for the run of `entry`, checks ERR_BITS and INSN_CNT, and reads `count`
// words at `address`. On failure they are zero, unless they do not fit DMEM.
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

// Call after the open, and before anything has written to OTBN or wiped it.
// Touches nothing but the copy.
KPLUS_CHECKED kplus_status_t kplus_otbn_save(kplus_otbn_t *otbn,
                                             const kplus_otbn_app_t *app);

// In place of the close: wipes both memories, writes the app and reads it back.
KPLUS_CHECKED kplus_status_t kplus_otbn_restore(kplus_otbn_t *otbn,
                                                const kplus_otbn_app_t *app);

#ifdef __cplusplus
}
#endif

#endif  // KPLUS_OTBN_H_
