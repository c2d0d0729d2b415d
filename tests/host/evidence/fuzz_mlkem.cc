// libFuzzer's way into ML-KEM. The first byte chooses the level, and whether
// the rest is a public key, or a private key and then a ciphertext. It also
// chooses whether that key's hash is mended, so that it gets past its check.
// The two backends must agree on the status and on every output.

#include <algorithm>
#include <cstdlib>
#include <vector>

#include "kplus/mlkem.h"

extern "C" {
#include "kmac.h"
}

namespace {

// Each has a heap block of its own, so that ASan sees any overrun.
using Bytes = std::vector<uint8_t>;

struct Level {
  const kplus_mlkem_level_t *level;
  size_t public_key, private_key, ciphertext, workspace;
};

void MendHash(const Level &level, Bytes &key) {
  kplus_kmac_t kmac;
  uint32_t hash[8];
  uint8_t *place = key.data() + key.size() - 64;
  if (kplus_kmac_open(&kmac) != kKplusOk) std::abort();
  kplus_kmac_start(&kmac, kKmacSha3_256);
  kplus_kmac_absorb(&kmac, place - level.public_key, level.public_key);
  kplus_kmac_finish(&kmac, hash, 8);
  if (kplus_kmac_close(&kmac) != kKplusOk) std::abort();
  kplus_copy(place, hash, sizeof hash);
}

// The status and the outputs. `ciphertext` is NULL for an encapsulation.
std::pair<kplus_status_t, Bytes> Run(const Level &level,
                                     const kplus_mlkem_backend_t &backend,
                                     const Bytes &key,
                                     const Bytes *ciphertext) {
  kplus_otbn_t otbn;
  std::vector<uint32_t> workspace(level.workspace / 4);
  const kplus_mlkem_t mlkem = {level.level, &backend, &otbn, workspace.data(),
                               level.workspace};
  const uint8_t random[KPLUS_MLKEM_RANDOM_BYTES] = {1};
  Bytes made(level.ciphertext), secret(KPLUS_MLKEM_SECRET_BYTES);
  if (kplus_otbn_open(&otbn) != kKplusOk) std::abort();
  const kplus_status_t status =
      ciphertext ? kplus_mlkem_decaps(&mlkem, key.data(), key.size(),
                                      ciphertext->data(), ciphertext->size(),
                                      secret.data())
                 : kplus_mlkem_encaps(&mlkem, key.data(), key.size(), random,
                                      made.data(), secret.data());
  if (kplus_otbn_close(&otbn) != kKplusOk) std::abort();
  if (status != kKplusOk && status != kKplusBadKey &&
      status != kKplusBadArgument) {
    std::abort();
  }
  made.insert(made.end(), secret.begin(), secret.end());
  return {status, made};
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  static const Level kLevels[] = {
      {&kplus_mlkem512, 800, 1632, 768, KPLUS_MLKEM512_WORKSPACE_BYTES},
      {&kplus_mlkem768, 1184, 2400, 1088, KPLUS_MLKEM768_WORKSPACE_BYTES},
      {&kplus_mlkem1024, 1568, 3168, 1568, KPLUS_MLKEM1024_WORKSPACE_BYTES}};
  if (size == 0) return 0;
  const Level &level = kLevels[data[0] / 2 % 3];
  const bool decapsulates = data[0] % 2;
  const uint8_t *split =
      data + (decapsulates ? std::min(size, 1 + level.private_key) : size);
  Bytes key(data + 1, split), rest(split, data + size);
  if (decapsulates && data[0] / 6 % 2 && key.size() == level.private_key)
    MendHash(level, key);
  const Bytes *ciphertext = decapsulates ? &rest : nullptr;
  if (Run(level, kplus_mlkem_on_otbn, key, ciphertext) !=
      Run(level, kplus_mlkem_on_ibex, key, ciphertext)) {
    std::abort();
  }
  return 0;
}
