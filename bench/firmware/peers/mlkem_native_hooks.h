// The names by which mlkem-native calls SHAKE and SHA3. A context holds
// nothing, since the state is in KMAC, and the input ends at the first squeeze.

#ifndef KPLUS_BENCH_PEERS_MLKEM_NATIVE_HOOKS_H_
#define KPLUS_BENCH_PEERS_MLKEM_NATIVE_HOOKS_H_

#include "shake.h"

#define SHAKE128_RATE (4 * kShake128RateWords)

typedef char mlk_shake128ctx;

#define mlk_shake128_init(context) \
  ((void)(context), peer_shake_start(kKmacShake128))
#define mlk_shake128_absorb_once(context, input, size) \
  peer_shake_absorb(input, size)
#define mlk_shake128_squeezeblocks(output, blocks, context) \
  peer_shake_squeeze(output, (blocks) * SHAKE128_RATE)
#define mlk_shake128_release(context) peer_shake_finish()

#define mlk_shake256(...) peer_hash(kKmacShake256, __VA_ARGS__)
#define mlk_sha3_256(output, input, size) \
  peer_hash(kKmacSha3_256, output, 32, input, size)
#define mlk_sha3_512(output, input, size) \
  peer_hash(kKmacSha3_512, output, 64, input, size)

#endif  // KPLUS_BENCH_PEERS_MLKEM_NATIVE_HOOKS_H_
