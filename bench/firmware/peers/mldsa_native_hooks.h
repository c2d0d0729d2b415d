// The names by which mldsa-native calls SHAKE. A context holds nothing, since
// the state is in KMAC, and the input ends at the first squeeze.

#ifndef KPLUS_BENCH_PEERS_MLDSA_NATIVE_HOOKS_H_
#define KPLUS_BENCH_PEERS_MLDSA_NATIVE_HOOKS_H_

#include "shake.h"

#define SHAKE128_RATE (4 * kShake128RateWords)
#define SHAKE256_RATE (4 * kShake256RateWords)

typedef char mld_shake128ctx, mld_shake256ctx;

#define mld_shake128_init(context) \
  ((void)(context), peer_shake_start(kKmacShake128))
#define mld_shake128_absorb(context, input, size) peer_shake_absorb(input, size)
#define mld_shake128_finalize(context) ((void)0)
#define mld_shake128_squeeze(output, size, context) \
  peer_shake_squeeze(output, size)
#define mld_shake128_release(context) peer_shake_finish()

#define mld_shake256_init(context) \
  ((void)(context), peer_shake_start(kKmacShake256))
#define mld_shake256_absorb mld_shake128_absorb
#define mld_shake256_finalize mld_shake128_finalize
#define mld_shake256_squeeze mld_shake128_squeeze
#define mld_shake256_release mld_shake128_release

#define mld_shake256(...) peer_hash(kKmacShake256, __VA_ARGS__)

#endif  // KPLUS_BENCH_PEERS_MLDSA_NATIVE_HOOKS_H_
