// What the drop-in's two headers share: kplus/mldsa44_tiny.h and
// kplus/mldsa87_tiny.h. These rules hold for every call of either.
//
// All memory is on the stack, and the context is empty. OTBN and KMAC must be
// idle, and KMAC's entropy set up. Each call saves the boot app from OTBN and
// puts it back, and leaves no secret on the stack or in DMEM. Outputs must not
// overlap inputs. Nothing is reentrant, and nothing is masked.
//
// A fault is a NULL pointer, other than an empty message, or anything that
// would make a call of kplus/mldsa.h fail, such as a busy OTBN. A call that
// returns nothing cannot report one, so it wipes its secrets and its output,
// and traps. Verification returns 0.
//
// Timing shows what it does in kplus/mldsa.h. In verification it may depend on
// every input.
//
// Compiled with -Os or -Oz, the calls take much less flash and more time.

#ifndef KPLUS_MLDSA_TINY_H_
#define KPLUS_MLDSA_TINY_H_

#include <stddef.h>
#include <stdint.h>

// The boot app's extents, as kplus_otbn_app_t. By default they are those of the
// taped-out ROM's app. Every call then probes for that app, and traps before it
// writes anything if OTBN holds another. For another app, compile the library
// with its extents, or with both sizes as 0 if OTBN holds nothing to keep.
#ifdef KPLUS_BOOT_APP_IMEM_BYTES
#define KPLUS_BOOT_APP_PROBE 0
#else
#define KPLUS_BOOT_APP_PROBE 1
#define KPLUS_BOOT_APP_IMEM_BYTES 4128
#endif
#ifndef KPLUS_BOOT_APP_DMEM_ADDRESS
#define KPLUS_BOOT_APP_DMEM_ADDRESS 0
#endif
#ifndef KPLUS_BOOT_APP_DMEM_BYTES
#define KPLUS_BOOT_APP_DMEM_BYTES 224
#endif

#define K_MU_BYTES 64

#endif  // KPLUS_MLDSA_TINY_H_
