#include "otbn_device.h"

#include <array>
#include <cstring>

namespace {

enum : uint32_t { kIdle, kExecuting, kWipingDmem, kWipingImem, kLocked = 0xff };
constexpr uint32_t kIllegalBusAccess = 1 << 21, kFatalSoftware = 1 << 23;
constexpr uint32_t kFatalErrors = 0xffff0000;
constexpr uint32_t kImemWindow = 0x4000, kDmemWindow = 0x8000;
constexpr uint32_t kHostDmemWords = 768;
// A run's start, reseed and secure wipe, and the wipe of a memory. Neither
// includes any wait for entropy or for a scrambling key.
constexpr uint64_t kRunOverhead = 266;
constexpr uint64_t kWipeCycles = 24;
constexpr uint32_t kCycleLimit = 100'000'000;

constexpr auto kCrcTable = [] {
  std::array<uint32_t, 256> table = {};
  for (uint32_t byte = 0; byte < 256; ++byte) {
    uint32_t &crc = table[byte] = byte;
    for (int i = 0; i < 8; ++i) crc = crc >> 1 ^ (crc & 1) * 0xedb88320;
  }
  return table;
}();

// Linear in the byte, and computed so: memcheck must see no secret address.
uint32_t Crc32(uint32_t crc, uint64_t bits48) {
  crc = ~crc;
  for (int i = 0; i < 48; i += 8) {
    uint32_t byte = crc ^ bits48 >> i;
    crc >>= 8;
#pragma GCC unroll 8
    for (int bit = 0; bit < 8; ++bit)
      crc ^= kCrcTable[1 << bit] & -(byte >> bit & 1);
  }
  return ~crc;
}

}  // namespace

void OtbnDevice::Occupy(uint64_t now, uint32_t status, uint64_t cycles,
                        uint32_t after) {
  status_ = status;
  next_status_ = after;
  busy_until_ = now + cycles;
}

void OtbnDevice::Lock(uint32_t err_bits) {
  err_bits_ |= err_bits;
  status_ = next_status_ = kLocked;
}

void OtbnDevice::Handle(Access &access) {
  if (status_ != next_status_ && access.now >= busy_until_) {
    if (status_ == kExecuting) finished_at = access.now;
    status_ = next_status_;
    interrupt_ = 1;
  }
  if (status_ == kLocked) memory = {}, instructions_ = 0;
  uint32_t imem = (access.offset - kImemWindow) / 4;
  uint32_t dmem = (access.offset - kDmemWindow) / 4;
  if (access.write && access.enables != 15) {
    access.bus_error = true;
  } else if (imem < kImemWords) {
    Window(access, true, imem);
  } else if (dmem < kHostDmemWords) {
    Window(access, false, dmem);
  } else {
    Register(access);
  }
}

void OtbnDevice::Window(Access &access, bool is_imem, uint32_t index) {
  uint32_t &word = is_imem ? memory.imem[index] : memory.dmem[index];
  uint8_t &valid =
      is_imem ? memory.imem_valid[index] : memory.dmem_valid[index];
  ++(is_imem ? loads : transfers);
  auto read = [=] {
    return std::string("read of OTBN's ") + (is_imem ? "IMEM" : "DMEM") +
           " at " + std::to_string(4 * index);
  };
  if (status_ != kIdle) {
    if (status_ == kLocked && !access.write) {
      access.violation = "the bus hangs: " + read() + ", and OTBN is locked";
    }
    Lock(status_ == kLocked ? 0 : kIllegalBusAccess);
    access.data = 0;
    return;
  }
  // A read advances LOAD_CHECKSUM too, by whatever is on the bus's data lines.
  access.data ^= is_imem && loads == corrupt_load;
  checksum_ =
      Crc32(checksum_, uint64_t{is_imem << 15 | index} << 32 | access.data);
  if (access.write) {
    word = access.data;
    valid = 1;
  } else if (valid) {
    access.data = word;
  } else {
    access.violation = "integrity error: " + read() + ", which is unwritten";
  }
}

void OtbnDevice::Register(Access &access) {
  bool idle = status_ == kIdle, at_rest = idle || status_ == kLocked;
  auto plain = [&access](uint32_t &value, bool writable, uint32_t written) {
    if (access.write && writable) value = written;
    if (!access.write) access.data = value;
  };
  uint32_t nothing = 0, fatal = status_ == kLocked ? err_bits_ >> 16 : 0;
  switch (access.offset) {
    case 0x00:
      return plain(interrupt_, true, interrupt_ & ~access.data);
    case 0x04:
      return plain(interrupt_enable_, true, access.data & 1);
    case 0x10:
      if (access.write && idle) Command(access);
      [[fallthrough]];
    case 0x08:
    case 0x0c:
      return plain(nothing, false, 0);
    case 0x14:
      if (access.write && idle) software_errors_fatal = access.data & 1;
      if (!access.write) access.data = software_errors_fatal;
      return;
    case 0x18:
      return plain(status_, false, 0);
    case 0x1c:
      return plain(at_rest ? err_bits_ : nothing, true, 0);
    case 0x20:
      return plain(fatal, false, 0);
    case 0x24:
      return plain(at_rest ? instructions_ : nothing, true, 0);
    case 0x28:
      return plain(checksum_, true, access.data);
    default:
      access.bus_error = true;
  }
}

void OtbnDevice::Command(Access &access) {
  uint32_t command = access.data & 0xff;
  if (command == 0xc3) {
    std::memset(memory.dmem, 0, sizeof memory.dmem);
    std::memset(memory.dmem_valid, 0, sizeof memory.dmem_valid);
    Occupy(access.now, kWipingDmem, kWipeCycles, kIdle);
  } else if (command == 0x1e) {
    std::memset(memory.imem_valid, 0, sizeof memory.imem_valid);
    Occupy(access.now, kWipingImem, kWipeCycles, kIdle);
  } else if (command == 0xd8) {
    OtbnRun run;
    ++runs;
    if (execute) {
      run = execute(memory);
    } else {
      otbn_execute(&memory, runs, kCycleLimit, &run);
    }
    err_bits_ = run.err_bits | (runs == error_run ? error_bits : 0);
    if (err_bits_ & ~kFatalErrors && software_errors_fatal) {
      err_bits_ |= kFatalSoftware;
    }
    instructions_ = run.instructions - (runs == miscounted_run);
    run_cycles += run.cycles;
    started_at = access.now;
    bool endless = run.runaway || runs == endless_run;
    Occupy(access.now, kExecuting,
           endless ? UINT64_MAX / 2 : run.cycles + kRunOverhead,
           err_bits_ & kFatalErrors ? kLocked : kIdle);
  }
}
