// The system simulation: Ibex's RTL, with memories and devices on its buses.

#include <cstring>
#include <sstream>
#include <unordered_map>

#include "../firmware/sim.h"
#include "Vearlgrey.h"
#include "server.h"

namespace {

struct Region {
  uint32_t base;
  Bytes bytes;
};

class EarlGrey : public Target {
 public:
  EarlGrey() {
    variables_ = {{"cycles", &cycles_},   {"called_at", &called_at_},
                  {"limit", &limit_},     {"profiling", &profiling_},
                  {"heap", &heap_start_}, {"stack_bytes", &stack_bytes_},
                  {"watched", &watched_}, {"visits", &visits_}};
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

  uint8_t *Memory(uint64_t address, uint64_t size) override {
    for (Region *region : {&flash_, &sram_, &rom_}) {
      if (address >= region->base &&
          address - region->base + size <= region->bytes.size()) {
        return region->bytes.data() + (address - region->base);
      }
    }
    return nullptr;
  }

  uint64_t Call(const uint64_t *words) override {
    if (!now) {
      for (int reset_n : {1, 0, 0, 1}) core_.rst_ni = reset_n, Tick();
    }
    mailbox_ = words;
    returned_ = false;
    stack_bytes_ = visits_ = 0;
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
    core_.data_gnt_i = now >= grant_at_;
    core_.data_rvalid_i = pending_ && now == answer_at_;
    if (core_.data_rvalid_i) pending_ = false;
    core_.eval();
    bool fetching = core_.instr_req_o,
         accessing = core_.data_req_o && core_.data_gnt_i;
    const uint8_t *code = fetching ? Memory(core_.instr_addr_o, 4) : nullptr;
    uint32_t address = core_.data_addr_o;
    Access access = {now, 0, bool(core_.data_we_o), core_.data_be_o,
                     core_.data_wdata_o};
    if (profiling_ && timing_) ++profile_[core_.pc_o];
    // Not its first bytes, which the core decodes after the return before them.
    auto inside = [this](uint64_t pc) { return pc - (watched_ + 8) < 4; };
    visits_ += inside(core_.pc_o) && !inside(last_pc_);
    last_pc_ = core_.pc_o;
    core_.clk_i = 1;
    core_.eval();

    core_.instr_rvalid_i = fetching;
    core_.instr_err_i = fetching && !code;
    if (code) std::memcpy(&core_.instr_rdata_i, code, 4);
    if (accessing) {
      pending_ = true;
      answer_at_ = now + Data(address, access);
      core_.data_rdata_i = access.data;
      core_.data_err_i = access.bus_error;
    }
    ++now;
  }

  // Carries out a load or a store, and returns its cycles.
  uint64_t Data(uint32_t address, Access &access) {
    if (uint8_t *memory = Memory(address, 4)) {
      if (!access.write) {
        std::memcpy(&access.data, memory, 4);
      } else if (address - sram_.base >= sram_.bytes.size()) {
        access.bus_error = true;
      } else {
        for (unsigned i = 0; i < 4; ++i) {
          if (access.enables >> i & 1) memory[i] = access.data >> 8 * i;
        }
        // SRAM reads and rewrites the whole word, for its integrity bits.
        if (access.enables != 15) grant_at_ = now + 3;
        if (address >= heap_start_ + heap_used_) {
          stack_bytes_ = std::max(stack_bytes_, kStackTop - address);
        }
      }
      return 1;
    }
    if (uint64_t cycles = Peripheral(address, access)) return cycles;
    Control(address, access);
    return 1;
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
  Region rom_{0x8000, Bytes(0x8000)}, flash_{SIM_FLASH, Bytes(SIM_FLASH_BYTES)},
      sram_{SIM_SRAM, Bytes(SIM_SRAM_BYTES)};
  std::unordered_map<uint32_t, uint64_t> profile_;
  std::vector<uint32_t> trap_;
  const uint64_t *mailbox_ = nullptr;
  uint64_t grant_at_ = 0, answer_at_ = 0, called_at_ = 0, cycles_ = 0;
  uint64_t limit_ = 0, profiling_ = 0, result_ = 0, stack_bytes_ = 0;
  uint64_t heap_start_ = SIM_SRAM, heap_used_ = 0;
  uint64_t watched_ = 0, visits_ = 0,
           last_pc_ = 0;  // Counts calls of one function.
  bool pending_ = false, returned_ = false, timing_ = false;
};

}  // namespace

int main(int argc, char **argv) {
  Verilated::commandArgs(argc, argv);
  EarlGrey().Serve();
}
