// KMAC's registers, for SHAKE and SHA3: one stream, read out in two shares.

#pragma once

#include <vector>

#include "bus.h"

class KmacDevice {
 public:
  static constexpr uint32_t kBase = 0x41120000;
  static constexpr unsigned kAccessCycles = 3;

  // Returns the cycles that the bus waits beyond kAccessCycles.
  uint64_t Handle(Access &access);

  // For tests: these bytes come before the output of stream `forced_stream`,
  // or, with 0, repeat for ever in place of every stream's.
  std::vector<uint8_t> forced;
  uint64_t forced_stream = 0;
  uint64_t stuck_stream = 0;  // This one never has output.
  uint64_t streams = 0;
  // Those that began without a masked message and fresh masks.
  uint64_t unmasked_streams = 0;

 private:
  enum class Phase { kIdle, kAbsorb, kSqueeze };

  void Command(Access &access);
  void Permute(uint64_t now);
  void Squeeze(uint64_t now);
  bool IsShake() const { return (config_ >> 4 & 3) == 2; }
  unsigned Strength() const { return config_ >> 1 & 7; }
  bool IsModelled() const;
  unsigned Rate() const;
  uint8_t *Bytes() { return reinterpret_cast<uint8_t *>(state_); }

  Phase phase_ = Phase::kIdle;
  uint64_t state_[25] = {}, ready_at_ = 0, squeezed_ = 0;
  uint32_t block_[50] = {}, config_ = 0, staged_ = 0, mask_ = 0;
  uint32_t interrupts_ = 0;  // INTR_STATE.
  unsigned position_ = 0;
  bool staging_ = false;
};
