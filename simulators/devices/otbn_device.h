// OTBN's registers and memory windows, with Earl Grey's rules and costs.

#pragma once

#include <functional>

#include "bus.h"
#include "otbn_core.h"

class OtbnDevice {
 public:
  static constexpr uint32_t kBase = 0x41130000;
  static constexpr unsigned kAccessCycles = 3;

  void Handle(Access &access);

  // Holds STATUS at `status` for `cycles`, then at `after`.
  void Occupy(uint64_t now, uint32_t status, uint64_t cycles, uint32_t after);

  OtbnMemory memory = {};
  // The native model, unless this is set.
  std::function<OtbnRun(OtbnMemory &)> execute;

  // Faults to inject. Each applies when `runs` or `loads` reaches its number.
  uint64_t error_run = 0, error_bits = 0, miscounted_run = 0, endless_run = 0;
  uint64_t corrupt_load = 0;

  // CTRL's one bit, as ROM leaves it: any error in a run locks OTBN.
  uint64_t software_errors_fatal = 1;

  // Counters. `loads` counts IMEM words, and `transfers` DMEM words.
  uint64_t runs = 0, loads = 0, transfers = 0, run_cycles = 0;
  uint64_t started_at = 0, finished_at = 0;

 private:
  void Register(Access &access);
  void Window(Access &access, bool is_imem, uint32_t index);
  void Command(Access &access);
  void Lock(uint32_t err_bits);

  uint64_t busy_until_ = 0;
  uint32_t status_ = 0, next_status_ = 0, err_bits_ = 0, instructions_ = 0;
  uint32_t checksum_ = 0, interrupt_ = 0, interrupt_enable_ = 0;
};
