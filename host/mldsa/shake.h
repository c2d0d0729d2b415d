// SHAKE on KMAC, one stream at a time, squeezed in whole words.
//
// An error stays in `status`, where the caller may put its own. From then on
// output is zero, and a finish only frees KMAC, so one check at the end will
// do.

#ifndef KPLUS_HOST_MLDSA_SHAKE_H_
#define KPLUS_HOST_MLDSA_SHAKE_H_

#include "../memory.h"
#include "kplus/mldsa.h"

typedef kplus_mldsa_stream_t kplus_shake_t;

// The rates, in words.
enum { kShake128 = 42, kShake256 = 34 };

// Takes KMAC once it is idle: notes its configuration, and clears any error
// that other software left. A close must follow if this succeeds.
kplus_status_t kplus_shake_open(kplus_shake_t *shake);
// After the last finish, puts the configuration back. Returns the first error.
kplus_status_t kplus_shake_close(kplus_shake_t *shake);

// Whether no stream is under way, ours or another's.
bool kplus_kmac_idle(void);

void kplus_shake_start(kplus_shake_t *shake, uint32_t rate);
void kplus_shake_absorb(kplus_shake_t *shake, const void *data, size_t size);
void kplus_shake_squeeze(kplus_shake_t *shake, uint32_t *words, size_t count);

// Squeezes, then frees KMAC and clears its state.
void kplus_shake_finish(kplus_shake_t *shake, uint32_t *words, size_t count);

// Starts, and absorbs a seed and a 16-bit counter.
void kplus_shake_seed(kplus_shake_t *shake, uint32_t rate, const void *seed,
                      size_t size, uint32_t counter);

#endif  // KPLUS_HOST_MLDSA_SHAKE_H_
