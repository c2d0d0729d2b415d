// The system simulation: Ibex's RTL, with memories and devices on its buses.

#include <cstring>
#include <deque>
#include <sstream>
#include <unordered_map>

#include "../../toolchain/firmware/sim.h"
#include "../devices/server.h"
#include "Vearlgrey.h"

namespace {

struct Region {
  uint32_t base;
  Bytes bytes;
  unsigned cycles;  // From a request to its answer.
};

// An instruction fetch that has been granted and not yet answered.
struct Fetch {
  uint32_t address;
  uint64_t answer_at;
};

// SRAM reads and rewrites the whole word, for its integrity bits.
constexpr unsigned kPartialStoreCycles = 3;
// So code that is not cached takes two cycles a word.
constexpr size_t kFetchesAtOnce = 2;
constexpr uint32_t kDeviceBytes = 0x10000;

class EarlGrey : public Target {
 public:
  EarlGrey() {
    variables_ = {{"cycles", &cycles_},   {"called_at", &called_at_},
                  {"limit", &limit_},     {"profiling", &profiling_},
                  {"heap", &heap_start_}, {"stack_bytes", &stack_bytes_}};
  }

 private:
  // Buffers for calls come from the bottom of SRAM, the stack from its top.
  uint64_t Allocate(uint64_t size) override {
    uint64_t address = heap_start_ + heap_used_;
    heap_used_ += (size + 3) & ~3ull;
    if (heap_start_ + heap_used_ > kStackTop) failure = "SRAM is full";
    return address;
  }

  void FreeAll() override { heap_used_ = 0; }

  Region *RegionOf(uint64_t address, uint64_t size) {
    for (Region *region : {&flash_, &sram_, &rom_}) {
      if (address >= region->base &&
          address - region->base + size <= region->bytes.size()) {
        return region;
      }
    }
    return nullptr;
  }

  uint8_t *Memory(uint64_t address, uint64_t size) override {
    Region *region = RegionOf(address, size);
    return region ? region->bytes.data() + (address - region->base) : nullptr;
  }

  uint64_t Call(const uint64_t *words) override {
    if (!now) {
      for (int reset_n : {1, 0, 0, 1}) core_.rst_ni = reset_n, Tick();
    }
    mailbox_ = words;
    returned_ = false;
    stack_bytes_ = 0;
    for (uint64_t end = now + limit_; !returned_ && failure.empty(); Tick()) {
      if (now == end) {
        failure = "still running at the limit of " + std::to_string(limit_) +
                  " cycles, at " + Hex(core_.pc_o);
      }
    }
    return result_;
  }

  std::string Profile() override {
    std::string json;
    for (auto [pc, cycles] : profile_) {
      json += ",\"" + std::to_string(pc) + "\":" + std::to_string(cycles);
    }
    profile_.clear();
    return "{" + json.erase(0, 1) + "}";
  }

  static std::string Hex(uint32_t value) {
    std::ostringstream text;
    text << "0x" << std::hex << value;
    return text.str();
  }

  // One cycle. A request granted in it is answered in a later one.
  void Tick() {
    core_.clk_i = 0;
    DriveFetchBus();
    DriveDataBus();
    core_.eval();
    if (core_.instr_req_o && core_.instr_gnt_i) {
      Region *region = RegionOf(core_.instr_addr_o, 4);
      fetches_.push_back(
          {core_.instr_addr_o, now + (region ? region->cycles : 1)});
    }
    bool accessing = core_.data_req_o && core_.data_gnt_o;
    uint32_t address = core_.data_addr_o;
    Access access = {now, 0, bool(core_.data_we_o), core_.data_be_o,
                     core_.data_wdata_o};
    if (profiling_ && timing_) ++profile_[core_.pc_o];
    core_.clk_i = 1;
    core_.eval();

    if (accessing) {
      pending_ = true;
      answer_at_ = now + Data(address, access);
      core_.data_rdata_i = access.data;
      core_.data_err_i = access.bus_error;
    }
    ++now;
  }

  // Fetches overlap, and are answered in order.
  void DriveFetchBus() {
    core_.instr_gnt_i = fetches_.size() < kFetchesAtOnce;
    core_.instr_rvalid_i = !fetches_.empty() && fetches_[0].answer_at <= now;
    if (!core_.instr_rvalid_i) return;
    const uint8_t *code = Memory(fetches_[0].address, 4);
    core_.instr_err_i = !code;
    if (code) std::memcpy(&core_.instr_rdata_i, code, 4);
    fetches_.pop_front();
  }

  // One load or store is under way at a time, so the second half of a
  // misaligned one waits for the first. In the cycle of an answer, the crossbar
  // grants an access to the same device only.
  void DriveDataBus() {
    bool answering = pending_ && now == answer_at_;
    core_.data_rvalid_i = answering;
    core_.grant_base_i = answering ? device_base_ : 0;
    core_.grant_bytes_i = answering ? device_bytes_ : pending_ ? 0 : UINT32_MAX;
    if (answering) pending_ = false;
  }

  // Carries out a load or a store, and returns its cycles.
  uint64_t Data(uint32_t address, Access &access) {
    Region *region = RegionOf(address, 4);
    device_base_ = region ? region->base : address & -kDeviceBytes;
    device_bytes_ = region ? region->bytes.size() : kDeviceBytes;
    if (region) return LoadOrStore(*region, address, access);
    if (uint64_t cycles = Peripheral(address, access)) return cycles;
    Control(address, access);
    return 1;
  }

  uint64_t LoadOrStore(Region &region, uint32_t address, Access &access) {
    uint8_t *memory = &region.bytes[address - region.base];
    if (!access.write) {
      std::memcpy(&access.data, memory, 4);
    } else if (&region != &sram_) {
      access.bus_error = true;
    } else {
      for (unsigned i = 0; i < 4; ++i) {
        if (access.enables >> i & 1) memory[i] = access.data >> 8 * i;
      }
      if (address >= heap_start_ + heap_used_) {
        stack_bytes_ = std::max(stack_bytes_, kStackTop - address);
      }
      if (access.enables != 15) return kPartialStoreCycles;
    }
    return region.cycles;
  }

  void Control(uint32_t address, Access &access) {
    uint32_t word = (address - SIM_MAILBOX) / 4;
    if (address == SIM_UART_WDATA && access.write) {
      Send("console", std::to_string(access.data & 0xff));
    } else if (address == SIM_UART_STATUS) {
      access.data = 0x3c;  // Both FIFOs are empty, and both lines idle.
    } else if (word < 9) {
      access.data = mailbox_[word];
    } else if (address == SIM_START) {
      called_at_ = now;
      timing_ = true;
    } else if (address == SIM_EXIT) {
      result_ = access.data;
      cycles_ = now - called_at_;
      returned_ = true;
      timing_ = false;
    } else if (address == SIM_TRAP) {
      trap_.push_back(access.data);
      if (trap_.size() == 3) failure = Trap();
    } else {
      access.bus_error = true;
    }
  }

  std::string Trap() {
    const std::map<uint32_t, std::string> causes = {
        {1, "fetch fault"},          {2, "illegal instruction"},
        {3, "breakpoint"},           {5, "bus error on a load"},
        {7, "bus error on a store"}, {11, "ecall"}};
    auto cause = causes.find(trap_[0]);
    return "Ibex trapped at " + Hex(trap_[1]) + ": " +
           (cause == causes.end() ? "cause " + Hex(trap_[0]) : cause->second) +
           " (mtval " + Hex(trap_[2]) + ")";
  }

  static constexpr uint64_t kStackTop = SIM_SRAM + SIM_SRAM_BYTES;
  Vearlgrey core_;
  Region rom_{0x8000, Bytes(0x8000), 1};
  Region flash_{SIM_FLASH, Bytes(SIM_FLASH_BYTES), 3};
  Region sram_{SIM_SRAM, Bytes(SIM_SRAM_BYTES), 1};
  std::deque<Fetch> fetches_;
  // The addresses of the device that the last load or store went to.
  uint32_t device_base_ = 0, device_bytes_ = 0;
  std::unordered_map<uint32_t, uint64_t> profile_;
  std::vector<uint32_t> trap_;
  const uint64_t *mailbox_ = nullptr;
  uint64_t answer_at_ = 0, called_at_ = 0, cycles_ = 0;
  uint64_t limit_ = 0, profiling_ = 0, result_ = 0, stack_bytes_ = 0;
  uint64_t heap_start_ = SIM_SRAM, heap_used_ = 0;
  bool pending_ = false, returned_ = false, timing_ = false;
};

}  // namespace

int main(int argc, char **argv) {
  Verilated::commandArgs(argc, argv);
  EarlGrey().Serve();
}
