// OTBN itself: loading images, running them, and sharing the block with other
// software. These rules hold for every call below.
//
// Nothing is reentrant. A NULL pointer gives kKplusBadArgument, unless its
// length is 0. Every call but the open needs an open handle, and otherwise
// gives kKplusBadSequence.
//
// A call that returns kKplusBadArgument has touched neither OTBN nor the
// handle, and one that returns kKplusBusy has not touched OTBN. Any other
// failure of a start or a finish ends what the handle had under way, and wipes
// DMEM if the handle has written there. If OTBN is busy, or other software has
// used it since, the next start or close does that wipe.
//
// Words that go to or from DMEM may be secret: neither timing nor addresses
// depend on them, and none is left on the stack. They are not masked.
// Addresses, counts and entries are public.
//
// The contracts of this header and of the others name two sets of statuses.
//
// - A start failure is kKplusBadSequence if the handle is not open or has a run
//   under way, kKplusBusy if OTBN is at other work, kKplusLocked, kKplusTimeout
//   if a wipe does not end, or kKplusBadChecksum if the image did not load
//   intact.
// - A finish failure is kKplusBadSequence if the handle has not started that
//   run or other software has used OTBN since, kKplusTimeout, kKplusLocked,
//   kKplusOtbnError, or kKplusBadInstructionCount.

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

/**
 * Opens a handle.
 *
 * Requires: OTBN is idle.
 *
 * Ensures: on success the handle is open, and has no run under way and nothing
 * kept in OTBN. On failure it is as it was. Nothing is written to OTBN.
 *
 * An image that the handle loads stays resident until another replaces it, or
 * the close. If other software uses OTBN between two calls, the handle notices,
 * and loads its image again.
 *
 * @param[out] otbn The handle, which need not be initialised.
 * @return `kKplusOk`, `kKplusBadArgument`, `kKplusBusy` or `kKplusLocked`.
 */
KPLUS_CHECKED kplus_status_t kplus_otbn_open(kplus_otbn_t *otbn);

/**
 * Wipes DMEM, and closes the handle.
 *
 * Requires: OTBN is idle, or running for this handle. The call waits for that
 * run, and discards its result.
 *
 * Ensures: on success DMEM is wiped, whoever wrote to it, and the handle is
 * closed. On failure an open handle stays open, and DMEM may still hold
 * secrets.
 *
 * @param otbn An open handle.
 * @return `kKplusOk`, `kKplusBadArgument`, `kKplusBadSequence`, `kKplusBusy`,
 * `kKplusLocked` or `kKplusTimeout`.
 */
KPLUS_CHECKED kplus_status_t kplus_otbn_close(kplus_otbn_t *otbn);

/**
 * Wipes DMEM, and keeps the handle open.
 *
 * Requires: OTBN is idle, or running for this handle. The call waits for that
 * run, and discards its result.
 *
 * Ensures: the handle has no run under way, and nothing kept in DMEM. On
 * success DMEM is wiped, whoever wrote to it, and a program that was resident
 * still is. On failure DMEM may still hold secrets.
 *
 * @param otbn An open handle.
 * @return `kKplusOk`, `kKplusBadArgument`, `kKplusBadSequence`, `kKplusBusy`,
 * `kKplusLocked` or `kKplusTimeout`.
 */
KPLUS_CHECKED kplus_status_t kplus_otbn_wipe(kplus_otbn_t *otbn);

/**
 * Loads what is not resident of an image, writes the inputs, and starts a run.
 *
 * Requires: no run is under way. Each input starts on a word boundary, and lies
 * within the first 3,072 bytes of DMEM, which are those that the host can
 * reach.
 *
 * Ensures: on success the run is under way until `kplus_otbn_finish()`. The
 * inputs are free again on return.
 *
 * The modes of an image build on each other's runs. If other software has come
 * between two of them, this returns `kKplusBadSequence` once.
 *
 * @param otbn An open handle.
 * @param entry What to run, from kplus/images.h.
 * @param inputs What to write to DMEM, in order.
 * @param count The number of inputs.
 * @return `kKplusOk`, `kKplusBadArgument` or a start failure.
 */
KPLUS_CHECKED kplus_status_t kplus_otbn_start(kplus_otbn_t *otbn,
                                              const kplus_otbn_entry_t *entry,
                                              const kplus_otbn_input_t *inputs,
                                              size_t count);

/**
 * Waits for a run, checks ERR_BITS and INSN_CNT, and reads its result.
 *
 * Requires: the handle has started `entry`. The words to read start on a word
 * boundary, lie within the first 3,072 bytes of DMEM, and have been written
 * since the last wipe.
 *
 * Ensures: on success `out` holds those words, and DMEM keeps them too. On
 * failure `out` is zero, unless `address` or `count` was refused: then it is
 * not written.
 *
 * @param otbn An open handle.
 * @param entry The entry that was started.
 * @param address Where the result is in DMEM, in bytes.
 * @param[out] out The result.
 * @param count The number of words to read, which may be 0.
 * @return `kKplusOk`, `kKplusBadArgument` or a finish failure.
 */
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

/**
 * Copies another app out of OTBN.
 *
 * Requires: OTBN is idle, and kplus has not written to it or wiped it since the
 * app was loaded. The extents are whole words, within IMEM and the host's part
 * of DMEM. If both are empty, the call does nothing.
 *
 * Ensures: on success `app->copy` holds the code and then the data. On failure
 * it is not written. Neither of OTBN's memories changes.
 *
 * The copy is as secret as the app's data, and is the caller's to wipe.
 *
 * @param otbn An open handle.
 * @param app The app's extents, and the memory for its copy.
 * @return `kKplusOk`, `kKplusBadArgument`, `kKplusBusy`, `kKplusLocked`, or
 * `kKplusBadSequence`, which also says that the call comes too late.
 */
KPLUS_CHECKED kplus_status_t kplus_otbn_save(kplus_otbn_t *otbn,
                                             const kplus_otbn_app_t *app);

/**
 * In place of the close: wipes both memories, writes a saved app, and reads it
 * back.
 *
 * Requires: `kplus_otbn_save()` has filled `app`. OTBN is idle, or running for
 * this handle. The call waits for that run, and discards its result.
 *
 * Ensures: on success OTBN holds the app and nothing else, and the handle is
 * closed. On failure an open handle stays open, OTBN may hold none or only part
 * of the app, and DMEM may still hold secrets. The copy does not change, so the
 * call can be repeated.
 *
 * @param otbn An open handle.
 * @param app The saved app.
 * @return as `kplus_otbn_close()`, or `kKplusBadChecksum` if a word read back
 * differs.
 */
KPLUS_CHECKED kplus_status_t kplus_otbn_restore(kplus_otbn_t *otbn,
                                                const kplus_otbn_app_t *app);

#ifdef __cplusplus
}
#endif

#endif  // KPLUS_OTBN_H_
