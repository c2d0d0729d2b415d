// mlkem-native looks for its configuration under this name. The command line
// gives the level, as MLK_CONFIG_PARAMETER_SET.

#ifndef KPLUS_BENCH_PEERS_MLKEM_NATIVE_CONFIG_H_
#define KPLUS_BENCH_PEERS_MLKEM_NATIVE_CONFIG_H_

#define MLK_CONFIG_NAMESPACE_PREFIX native

// The benchmark gives the seed and the randomness.
#define MLK_CONFIG_NO_RANDOMIZED_API

// KMAC computes one hash at a time.
#define MLK_CONFIG_SERIAL_FIPS202_ONLY
#define MLK_CONFIG_FIPS202_CUSTOM_HEADER "mlkem_native_hooks.h"

#endif  // KPLUS_BENCH_PEERS_MLKEM_NATIVE_CONFIG_H_
