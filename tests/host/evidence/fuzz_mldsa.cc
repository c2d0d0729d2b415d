// libFuzzer's way into the decoders. The first byte chooses the level and
// whether the rest is a private key, or a public key and then a signature.
// It also chooses between hedged and deterministic signing.

#include <cstdlib>
#include <vector>

#include "kplus/mldsa.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  struct Level {
    const kplus_mldsa_level_t *level;
    size_t public_key, signature, workspace;
  };
  static const Level kLevels[] = {
      {&kplus_mldsa44, 1312, 2420, KPLUS_MLDSA44_WORKSPACE_BYTES},
      {&kplus_mldsa65, 1952, 3309, KPLUS_MLDSA65_WORKSPACE_BYTES},
      {&kplus_mldsa87, 2592, 4627, KPLUS_MLDSA87_WORKSPACE_BYTES}};
  if (size == 0) return 0;
  const Level &level = kLevels[data[0] / 2 % 3];
  std::vector<uint32_t> workspace(level.workspace / 4);
  const kplus_mldsa_t mldsa = {level.level, &kplus_mldsa_on_ibex, nullptr,
                               workspace.data(), level.workspace};
  const kplus_mldsa_message_t message = {};

  // Each input has a heap block of its own, so that ASan sees any overrun.
  const uint8_t *split =
      data + (data[0] % 2 ? size : std::min(size, 1 + level.public_key));
  std::vector<uint8_t> key(data + 1, split), signature(split, data + size);
  kplus_status_t status;
  if (data[0] % 2) {
    signature.resize(level.signature);
    // A damaged key gets as far as signing only if that is hedged.
    const uint8_t random[KPLUS_MLDSA_RANDOM_BYTES] = {uint8_t(data[0] / 6 % 2)};
    status = kplus_mldsa_sign(&mldsa, key.data(), key.size(), &message, random,
                              nullptr, signature.data());
  } else {
    status = kplus_mldsa_verify(&mldsa, key.data(), key.size(), &message,
                                signature.data(), signature.size());
  }
  if (status != kKplusOk && status != kKplusInvalidSignature &&
      status != kKplusBadKey && status != kKplusBadArgument &&
      status != kKplusTooManyAttempts) {
    std::abort();
  }
  return 0;
}
