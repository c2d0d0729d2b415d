// A fast model of Earl Grey 1.0.0's OTBN: results, faults and cycle costs.

#pragma once

#include <cstdint>

constexpr uint32_t kImemWords = 2048;
constexpr uint32_t kDmemWords = 1024;

// Both memories. A word is valid once written; simulators/model.py shares this.
struct OtbnMemory {
  uint32_t imem[kImemWords];
  uint32_t dmem[kDmemWords];
  uint8_t imem_valid[kImemWords];
  uint8_t dmem_valid[kDmemWords];
};

// A faulting instruction is not counted.
struct OtbnRun {
  uint32_t cycles;
  uint32_t instructions;
  uint32_t err_bits;
  uint32_t stop_pc;
  uint32_t runaway;  // It passed the limit, or asked for randomness.
};

// Runs from address 0, with registers drawn from `seed`.
extern "C" void otbn_execute(OtbnMemory *memory, uint64_t seed, uint32_t limit,
                             OtbnRun *run);
