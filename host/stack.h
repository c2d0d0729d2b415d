// Wiping the stack, where the compiler may have put any value that it handled.
//
// A public call keeps no secret in its own frame. It leaves the work to
// functions that are KPLUS_NOINLINE, and returns their status through one of
// these, which zero the stack that those functions used. Any function with a
// large frame is KPLUS_NOINLINE too, or link-time optimisation would add frames
// together that are never in use at once, and go deeper than the wipe.

#ifndef KPLUS_HOST_STACK_H_
#define KPLUS_HOST_STACK_H_

#include "memory.h"

// After moving data to or from OTBN or KMAC.
kplus_status_t kplus_wipe_shallow_stack(kplus_status_t status);

// After anything else.
kplus_status_t kplus_wipe_deep_stack(kplus_status_t status);

#endif  // KPLUS_HOST_STACK_H_
