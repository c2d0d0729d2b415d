#include "kmac_device.h"

#include <algorithm>
#include <cstring>
#include <utility>

namespace {

constexpr uint64_t kPermutationCycles = 100;
constexpr uint64_t kPaddingCycles = 21;  // Before the last block's permutation.
// How far the writer may run ahead of a permutation: the FIFO and its packer.
constexpr uint64_t kFifoCycles = 70;
constexpr uint32_t kState = 0x400, kShareBytes = 0x100, kFifo = 0x800;
// Bits of INTR_STATE, which stay until written with 1, and of CFG_SHADOWED.
constexpr uint32_t kDone = 1, kError = 4;
constexpr uint32_t kFastProcess = 1 << 19, kMessageMask = 1 << 20;

uint64_t Rotate(uint64_t x, unsigned n) { return x << n % 64 | x >> -n % 64; }

// FIPS 202, section 3.2.
void Keccak(uint64_t *a) {
  uint8_t lfsr = 1;
  for (int round = 0; round < 24; ++round) {
    uint64_t c[5];
#pragma GCC unroll 5
    for (int x = 0; x < 5; ++x)
      c[x] = a[x] ^ a[x + 5] ^ a[x + 10] ^ a[x + 15] ^ a[x + 20];
#pragma GCC unroll 25
    for (int i = 0; i < 25; ++i)
      a[i] ^= c[(i + 4) % 5] ^ Rotate(c[(i + 1) % 5], 1);
    uint64_t moving = a[1];
    unsigned x = 1, y = 0;
#pragma GCC unroll 24
    for (unsigned t = 1; t <= 24; ++t) {
      x = std::exchange(y, (2 * x + 3 * y) % 5);
      moving = std::exchange(a[x + 5 * y], Rotate(moving, t * (t + 1) / 2));
    }
    for (uint64_t *row = a; row < a + 25; row += 5) {
      std::copy(row, row + 5, c);
#pragma GCC unroll 5
      for (int i = 0; i < 5; ++i) row[i] ^= ~c[(i + 1) % 5] & c[(i + 2) % 5];
    }
    for (int j = 0; j < 7; ++j) {
      a[0] ^= uint64_t{lfsr & 1u} << ((1 << j) - 1);
      lfsr = lfsr << 1 ^ (lfsr >> 7) * 0x71;
    }
  }
}

}  // namespace

// Little-endian and without a key. SHAKE has strengths of 128 and 256 bits, and
// SHA3 all the others too, but not 128.
bool KmacDevice::IsModelled() const {
  const unsigned strength = Strength();
  if (config_ & 0x311) return false;
  return IsShake() ? strength == 0 || strength == 2
                   : strength >= 1 && strength <= 4;
}

unsigned KmacDevice::Rate() const {
  constexpr unsigned kStrengthBits[] = {128, 224, 256, 384, 512};
  return 200 - kStrengthBits[std::min(Strength(), 4u)] / 4;
}

void KmacDevice::Permute(uint64_t now) {
  Keccak(state_);
  position_ = 0;
  ready_at_ = std::max(now, ready_at_) + kPermutationCycles;
}

void KmacDevice::Squeeze(uint64_t now) {
  uint8_t *block = reinterpret_cast<uint8_t *>(block_);
  uint64_t prefix = !forced_stream && !forced.empty() ? UINT64_MAX
                    : forced_stream == streams        ? forced.size()
                                                      : 0;
  for (unsigned i = 0; i < Rate(); ++i, ++squeezed_) {
    if (squeezed_ < prefix) {
      block[i] = forced[squeezed_ % forced.size()];
      continue;
    }
    if (position_ == Rate()) Permute(now);
    block[i] = Bytes()[position_++];
  }
  mask_ = mask_ * 1664525 + 1013904223;
  if (streams == stuck_stream) ready_at_ = UINT64_MAX / 2;
}

void KmacDevice::Command(Access &access) {
  uint32_t command = access.data & 0x3f;
  bool squeezing = phase_ == Phase::kSqueeze && access.now >= ready_at_;
  if (command == 0x1d && phase_ == Phase::kIdle) {
    if (!IsModelled()) access.violation = "KMAC models SHAKE and SHA3 alone";
    phase_ = Phase::kAbsorb;
    ++streams;
    unmasked_streams +=
        (config_ & (kFastProcess | kMessageMask)) != kMessageMask;
  } else if (command == 0x2e && phase_ == Phase::kAbsorb) {
    Bytes()[position_] ^= IsShake() ? 0x1f : 0x06;
    Bytes()[Rate() - 1] ^= 0x80;
    Permute(std::max(access.now, ready_at_) + kPaddingCycles);
    Squeeze(access.now);
    phase_ = Phase::kSqueeze;
    interrupts_ |= kDone;
  } else if (command == 0x31 && squeezing) {
    Squeeze(access.now);
  } else if (command == 0x16 && squeezing) {
    std::memset(state_, 0, sizeof state_);
    std::memset(block_, 0, sizeof block_);
    position_ = squeezed_ = 0;
    phase_ = Phase::kIdle;
  } else if (command) {
    interrupts_ |= kError;  // A command out of sequence does nothing else.
  }
}

uint64_t KmacDevice::Handle(Access &access) {
  bool idle = phase_ == Phase::kIdle;
  bool squeezing = phase_ == Phase::kSqueeze && access.now >= ready_at_;
  uint32_t offset = access.offset, answer = 0;
  if (access.write && offset >= kFifo && offset < 2 * kFifo) {
    if (phase_ != Phase::kAbsorb) {
      interrupts_ |= kError;
      return 0;
    }
    for (unsigned i = 0; i < 4; ++i) {
      if (access.enables >> i & 1) Bytes()[position_++] ^= access.data >> 8 * i;
      if (position_ == Rate()) Permute(access.now);
    }
    return ready_at_ - std::min(ready_at_, access.now + kFifoCycles);
  }
  if (!access.write && offset - kState < 2 * kShareBytes) {
    uint32_t word = offset % kShareBytes / 4;
    if (squeezing && word < 50) {
      answer = mask_ * (2 * word + 1) ^
               (offset - kState < kShareBytes ? block_[word] : 0);
    }
  } else if (offset > 0xe0 || (access.write && access.enables != 15)) {
    access.bus_error = true;
  } else if (offset == 0x00) {
    if (access.write) interrupts_ &= ~access.data;
    answer = interrupts_;
  } else if (offset == 0x10) {
    answer = idle;
  } else if (offset == 0x14) {
    // A shadowed register takes the same value twice. A read starts it afresh.
    if (access.write && staging_ && staged_ != access.data) {
      access.violation = "the two writes to KMAC's CFG_SHADOWED differ";
    }
    if (access.write && staging_ && idle) config_ = staged_;
    staging_ = access.write && !staging_;
    staged_ = access.data;
    answer = config_;
  } else if (offset == 0x18 && access.write) {
    Command(access);
  } else if (offset == 0x1c) {
    answer = idle | (phase_ == Phase::kAbsorb) << 1 | squeezing << 2 | 1 << 14;
  }
  if (!access.write) access.data = answer;
  return 0;
}
