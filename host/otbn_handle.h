// The handle's calls as the library itself makes them. They trust their
// arguments, and leave the wipe of the stack to the public call.

#ifndef KPLUS_HOST_OTBN_HANDLE_H_
#define KPLUS_HOST_OTBN_HANDLE_H_

#include "kplus/otbn.h"
#include "otbn_bus.h"

enum {
  // An open handle's `open`. It is not 1, so that a handle whose open was
  // refused does not pass for open by what happened to be in its memory.
  kOtbnOpen = 0x4e45504f,
  // LOAD_CHECKSUM when kplus has wiped DMEM and no handle relies on IMEM.
  kOtbnVacated = 0x2b6b0001,
};

// How a run relates to what earlier runs have left in DMEM.
typedef enum otbn_sequence {
  kRunAlone,      // It neither reads that nor replaces it.
  kRunBegins,     // It replaces that.
  kRunContinues,  // It reads that, so no other software may have come between.
} otbn_sequence_t;

// As kplus_otbn_start.
kplus_status_t kplus_otbn_launch(kplus_otbn_t *otbn,
                                 const kplus_otbn_entry_t *entry,
                                 const kplus_otbn_input_t *inputs, size_t count,
                                 otbn_sequence_t sequence);

// The two halves of a launch, for a caller that writes the inputs to DMEM
// itself. It does so after a claim that succeeds, and must then execute.
kplus_status_t kplus_otbn_claim(kplus_otbn_t *otbn,
                                const kplus_otbn_entry_t *entry,
                                otbn_sequence_t sequence);
void kplus_otbn_execute(kplus_otbn_t *otbn, const kplus_otbn_entry_t *entry);

// As kplus_otbn_finish.
kplus_status_t kplus_otbn_collect(kplus_otbn_t *otbn,
                                  const kplus_otbn_entry_t *entry,
                                  uint32_t address, uint32_t *out,
                                  size_t count);

// After a collect that succeeds, the caller may read more of DMEM itself. It
// must then call this, or the handle takes those reads for other software's.
void kplus_otbn_mark(const kplus_otbn_t *otbn);

// A whole run that continues, and has no input or output but what is in DMEM.
kplus_status_t kplus_otbn_step(kplus_otbn_t *otbn,
                               const kplus_otbn_entry_t *entry);

// Ends all that the handle had under way, and returns `status`. If the handle
// has written to DMEM, that is wiped now; or, if OTBN is busy or other software
// has used it, by the next start or close.
kplus_status_t kplus_otbn_fail(kplus_otbn_t *otbn, kplus_status_t status);

#endif  // KPLUS_HOST_OTBN_HANDLE_H_
