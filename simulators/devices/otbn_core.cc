#include "otbn_core.h"

#include <algorithm>
#include <cstring>
#include <functional>

#include "word.h"

namespace {

enum : uint32_t {
  kBadDataAddr = 1 << 0,
  kBadInsnAddr = 1 << 1,
  kCallStack = 1 << 2,
  kIllegalInsn = 1 << 3,
  kLoop = 1 << 4,
  kKeyInvalid = 1 << 5,
  kImemIntegrity = 1 << 16,
  kDmemIntegrity = 1 << 17,
};
enum : unsigned { kC = 1, kM = 2, kL = 4, kZ = 8 };
constexpr unsigned kStackDepth = 8;

class Core {
 public:
  Core(OtbnMemory &memory, uint64_t seed) : memory_(memory) {
    auto next = [&seed] {
      seed = seed * 6364136223846793005u + 1442695040888963407u;
      return seed ^ seed >> 29;
    };
    for (unsigned i = 2; i < 32; ++i) x_[i] = next();
    for (Word &word : w_) word = {{next(), next(), next(), next()}};
    for (Word *word : {&acc_, &mod_})
      *word = {{next(), next(), next(), next()}};
    for (unsigned &group : flags_) group = next() & 15;
  }

  __attribute__((flatten)) OtbnRun Run(uint32_t limit) {
    OtbnRun run = {};
    while (!done_ && !errors_) {
      run.stop_pc = pc_;
      if (run.cycles >= limit || unmodelled_) {
        run.runaway = 1;
        break;
      }
      Step(run, limit);
      if (!errors_) run.instructions++, run.cycles += cost_;
    }
    run.err_bits = errors_;
    return run;
  }

 private:
  uint32_t Bits(unsigned high, unsigned low) const {
    return insn_ >> low & ((2u << (high - low)) - 1);
  }
  uint32_t SignedFrom(unsigned low) const { return int32_t(insn_) >> low; }
  unsigned Rd() const { return Bits(11, 7); }
  unsigned Rs1() const { return Bits(19, 15); }
  unsigned Rs2() const { return Bits(24, 20); }
  unsigned Function() const { return Bits(14, 12); }
  unsigned &Flags() { return flags_[insn_ >> 31]; }

  // x1 is the call stack. One instruction pops it at most once.
  uint32_t Read(unsigned n) {
    if (n != 1) return x_[n];
    if (!popped_ && !calls_) return errors_ |= kCallStack, 0;
    if (!popped_) popped_ = true, x_[1] = call_stack_[--calls_];
    return x_[1];
  }

  void Write(unsigned n, uint32_t value) {
    if (n > 1) x_[n] = value;
    if (n != 1) return;
    if (calls_ == kStackDepth) {
      errors_ |= kCallStack;
    } else {
      call_stack_[calls_++] = value;
    }
  }

  void Step(OtbnRun &run, uint32_t limit) {
    if (!memory_.imem_valid[pc_ / 4]) {
      errors_ |= kImemIntegrity;
      return;
    }
    insn_ = memory_.imem[pc_ / 4];
    if (Bits(6, 0) == 0x3b) {
      unsigned passed =
          Accumulate(std::min(limit - run.cycles - 1, kImemWords));
      run.instructions += passed;
      run.cycles += passed;
    }
    next_pc_ = pc_ + 4;
    cost_ = 1;
    popped_ = false;
    ends_loop_ = loops_ && loop_stack_[loops_ - 1].last == pc_;
    Execute();
    if (ends_loop_ && !errors_) {
      Loop &loop = loop_stack_[loops_ - 1];
      if (--loop.left) {
        next_pc_ = loop.first;
      } else {
        --loops_;
      }
    }
    if (next_pc_ >= 4 * kImemWords && !done_) errors_ |= kBadInsnAddr;
    pc_ = next_pc_;
  }

  void Execute() {
    switch (Bits(6, 0)) {
      case 0x3b:
        return WriteBack();
      case 0x2b:
        return WideArithmetic();
      case 0x7b:
        return Function() < 2 ? StartLoop() : WideLogic();
      case 0x0b:
        return WideMove();
      case 0x13:
        return Arithmetic(Read(Rs1()), SignedFrom(20), false);
      case 0x33:
        return Arithmetic(Read(Rs1()), Read(Rs2()), true);
      case 0x37:
        return Write(Rd(), insn_ & 0xfffff000);
      case 0x03:
      case 0x23:
        return Function() == 2 ? LoadOrStore() : Illegal();
      case 0x63: {
        if (Function() > 1) return Illegal();
        bool equal = Read(Rs1()) == Read(Rs2());
        uint32_t offset = SignedFrom(31) << 12 | Bits(7, 7) << 11 |
                          Bits(30, 25) << 5 | Bits(11, 8) << 1;
        return Jump(equal != Function() && !errors_ ? pc_ + offset : next_pc_);
      }
      case 0x6f:
        Write(Rd(), next_pc_);
        return Jump(pc_ + (SignedFrom(31) << 20 | Bits(19, 12) << 12 |
                           Bits(20, 20) << 11 | Bits(30, 21) << 1));
      case 0x67: {
        if (Function()) return Illegal();
        uint32_t target = Read(Rs1()) + SignedFrom(20);
        if (errors_) return Jump(next_pc_);
        Write(Rd(), next_pc_);
        return Jump(target);
      }
      case 0x73:
        done_ = insn_ == 0x73;
        return done_ ? void() : Csr();
      default:
        return Illegal();
    }
  }

  void Illegal() { errors_ |= kIllegalInsn; }

  void Jump(uint32_t target) {
    cost_ = 2;
    if (ends_loop_) errors_ |= kLoop;
    if (target % 4) errors_ |= kBadInsnAddr;
    next_pc_ = target;
  }

  void StartLoop() {
    uint32_t count = Function() ? Rs1() << 5 | Rd() : Read(Rs1());
    if (ends_loop_ || (!errors_ && (!count || loops_ == kStackDepth))) {
      errors_ |= kLoop;
    }
    if (errors_) return;
    loop_stack_[loops_++] = {next_pc_, next_pc_ + 4 * Bits(31, 20), count};
  }

  void Arithmetic(uint32_t a, uint32_t b, bool two_registers) {
    unsigned function = Function(), variant = Bits(31, 25);
    bool has_variant = two_registers || function == 1 || function == 5;
    bool alternate = has_variant && variant == 0x20 && function % 5 == 0;
    if (function / 2 == 1 || (has_variant && variant && !alternate)) {
      errors_ = kIllegalInsn;
    }
    uint32_t right = alternate ? int32_t(a) >> b % 32 : a >> b % 32;
    const uint32_t results[8] = {alternate ? a - b : a + b,
                                 a << b % 32,
                                 0,
                                 0,
                                 a ^ b,
                                 right,
                                 a | b,
                                 a & b};
    if (!errors_) Write(Rd(), results[function]);
  }

  // The DMEM words at `address`, or null after a fault.
  uint32_t *Access(uint32_t address, unsigned bytes, bool store) {
    if (address % bytes || address >= 4 * kDmemWords) errors_ |= kBadDataAddr;
    if (errors_) return nullptr;
    uint8_t *valid = memory_.dmem_valid + address / 4;
    if (store) std::memset(valid, 1, bytes / 4);
    if (bytes == 4 ? !*valid : std::memcmp(valid, "\1\1\1\1\1\1\1\1", 8))
      errors_ |= kDmemIntegrity;
    return errors_ ? nullptr : memory_.dmem + address / 4;
  }

  void LoadOrStore() {
    bool store = Bits(5, 5);
    uint32_t address =
        Read(Rs1()) + (store ? SignedFrom(25) << 5 | Rd() : SignedFrom(20));
    if (errors_) return;
    uint32_t value = store ? Read(Rs2()) : 0;
    uint32_t *word = Access(address, 4, store);
    if (word && store) *word = value;
    if (word && !store) Write(Rd(), *word), cost_ = 2;
  }

  void Csr() {
    unsigned csr = Bits(31, 20), function = Function();
    unmodelled_ = csr == 0x7d8 || csr / 2 == 0xfc0 / 2;
    bool group = csr / 2 == 0x7c0 / 2, mod = csr / 8 == 0x7d0 / 8;
    if (unmodelled_) return;
    if (function - 1 > 1 || !(group || mod || csr == 0x7c8)) return Illegal();
    uint32_t value = Read(Rs1()), old = flags_[1] << 4 | flags_[0];
    if (errors_) return;
    char *mod_word = reinterpret_cast<char *>(&mod_) + csr % 8 * 4;
    if (group) old = flags_[csr % 2];
    if (mod) std::memcpy(&old, mod_word, 4);
    Write(Rd(), old);
    if (function == 2) value |= old;
    if (group) flags_[csr % 2] = value & 15;
    if (mod) std::memcpy(mod_word, &value, 4);
    if (csr == 0x7c8) flags_[0] = value & 15, flags_[1] = value >> 4 & 15;
  }

  Word Shifted() const {
    unsigned bits = 8 * Bits(29, 25);
    if (!bits) return w_[Rs2()];
    return Bits(30, 30) ? Funnel({}, w_[Rs2()], bits)
                        : Funnel(w_[Rs2()], {}, 256 - bits);
  }

  const Word &Flagged(const Word &y, unsigned carry) {
    bool zero = !(y.limb[0] | y.limb[1] | y.limb[2] | y.limb[3]);
    Flags() = carry | (y.limb[3] >> 63) * kM | (y.limb[0] & 1) * kL | zero * kZ;
    return y;
  }

  // Bit 0 of the function subtracts, and bit 1 takes the carry in.
  Word Sum(const Word &b, bool subtract, bool carrying) {
    Word y;
    unsigned carry = Flags() & carrying;
    carry = subtract ? Subtract(y, w_[Rs1()], b, carry)
                     : Add(y, w_[Rs1()], b, carry);
    return Flagged(y, carry);
  }

  void WideArithmetic() {
    unsigned function = Function();
    Word &y = w_[Rd()], other;
    if (function < 4) {
      y = Sum(Shifted(), function & 1, function & 2);
    } else if (function == 4) {
      y = Sum({{Bits(29, 20)}}, Bits(30, 30), false);
    } else if (function > 5) {
      Illegal();
    } else if (Bits(30, 30)) {
      unsigned borrow = Subtract(y, w_[Rs1()], w_[Rs2()], 0);
      Add(other, y, mod_, 0);
      y = Select(borrow, other, y);
    } else {
      unsigned carry = Add(y, w_[Rs1()], w_[Rs2()], 0);
      unsigned borrow = Subtract(other, y, mod_, 0);
      y = Select(carry | (borrow ^ 1), other, y);
    }
  }

  void WideLogic() {
    const Word &a = w_[Rs1()];
    unsigned function = Function();
    if (function % 4 == 3) {
      w_[Rd()] = Funnel(a, w_[Rs2()], Bits(31, 25) << 1 | Bits(14, 14));
      return;
    }
    Word b = Shifted();
    w_[Rd()] = Flagged(function == 2   ? Bitwise(a, b, std::bit_and<>())
                       : function == 4 ? Bitwise(a, b, std::bit_or<>())
                       : function == 6 ? Bitwise(a, b, std::bit_xor<>())
                                       : Not(b),
                       Flags() & kC);
  }

  // Most instructions only add to ACC, so a stretch of those runs here at once.
  // Returns how many came before the one that is now current.
  unsigned Accumulate(uint32_t most) {
    u128 low = u128{acc_.limb[1]} << 64 | acc_.limb[0];
    u128 high = u128{acc_.limb[3]} << 64 | acc_.limb[2];
    uint32_t first = pc_ / 4, at = first, insn = insn_;
    uint32_t last = std::min(first + most, kImemWords - 2);
    if (loops_ && loop_stack_[loops_ - 1].last >= pc_) {
      last = std::min(last, loop_stack_[loops_ - 1].last / 4);
    }
    for (;; insn = memory_.imem[++at]) {
      u128 product = u128{w_[insn >> 15 & 31].limb[insn >> 25 & 3]} *
                     w_[insn >> 20 & 31].limb[insn >> 27 & 3];
      if (insn >> 12 & 1) low = high = 0;
      unsigned shift = insn >> 13 & 3;
      if (shift < 2) {
        u128 below = shift ? product << 64 : product;
        low += below;
        high += uint64_t{low < below} + (shift ? uint64_t(product >> 64) : 0);
      } else {
        high += shift == 2 ? product : product << 64;
      }
      if (insn >> 29 & 3 || at >= last || !memory_.imem_valid[at + 1] ||
          (memory_.imem[at + 1] & 0x7f) != 0x3b) {
        break;
      }
    }
    acc_ = {{uint64_t(low), uint64_t(low >> 64), uint64_t(high),
             uint64_t(high >> 64)}};
    insn_ = insn;
    pc_ = 4 * at;
    return at - first;
  }

  void WriteBack() {
    if (Bits(30, 30)) {
      unsigned upper = Bits(29, 29), &flags = Flags();
      unsigned zero = !(acc_.limb[0] | acc_.limb[1]) * kZ;
      std::memcpy(w_[Rd()].limb + 2 * upper, acc_.limb, 16);
      flags = upper ? (flags & (kC | kL | zero)) | (acc_.limb[1] >> 63) * kM
                    : (flags & (kC | kM)) | (acc_.limb[0] & 1) * kL | zero;
      acc_ = {{acc_.limb[2], acc_.limb[3]}};
    } else if (Bits(29, 29)) {
      w_[Rd()] = Flagged(acc_, Flags() & kC);
    }
  }

  void WideMove() {
    unsigned function = Function();
    if (function == 0) {
      w_[Rd()] = Select(Flags() >> Bits(26, 25) & 1, w_[Rs1()], w_[Rs2()]);
    } else if (function == 1 || function == 3) {
      Sum(Shifted(), true, function & 2);
    } else if (function == 2) {
      Illegal();
    } else if (function == 7) {
      Wsr();
    } else if (function == 6 && !Bits(31, 31)) {
      w_[Rd()] = w_[Rs1()];
    } else {
      Indirect(function);
    }
  }

  // bn.lid, bn.sid and bn.movr.
  void Indirect(unsigned function) {
    bool move = function == 6, store = function == 5;
    bool step_index = Bits(7, 7), step_source = move ? Bits(9, 9) : Bits(8, 8);
    if (step_index && step_source) return Illegal();
    cost_ = 2;
    uint32_t source = Read(Rs1()), index = Read(Rs2());
    if (index > 31 || (move && source > 31)) Illegal();
    if (move) {
      if (!errors_) w_[index] = w_[source];
    } else {
      uint32_t offset = int32_t(Bits(11, 9) << 29 | Bits(31, 25) << 22) >> 17;
      if (errors_ & kCallStack && Rs1() == 1) return;
      uint32_t *word = Access(source + offset, 32, store);
      if (word && store) std::memcpy(word, &w_[index], 32);
      if (word && !store) std::memcpy(&w_[index], word, 32);
    }
    if (errors_) return;
    if (step_index) Write(Rs2(), index + 1);
    if (step_source) Write(Rs1(), source + (move ? 1 : 32));
  }

  void Wsr() {
    unsigned wsr = Bits(27, 20);
    Word *special = wsr == 0 ? &mod_ : wsr == 3 ? &acc_ : nullptr;
    if (wsr > 7) {
      Illegal();
    } else if (Bits(31, 31)) {
      if (special) *special = w_[Rs1()];
    } else if (special) {
      w_[Rd()] = *special;
    } else if (wsr > 3) {
      errors_ |= kKeyInvalid;
    } else {
      unmodelled_ = true;
    }
  }

  struct Loop {
    uint32_t first, last, left;
  };

  OtbnMemory &memory_;
  Word w_[32], acc_, mod_;
  uint32_t x_[32] = {}, call_stack_[kStackDepth];
  Loop loop_stack_[kStackDepth];
  unsigned flags_[2], calls_ = 0, loops_ = 0, cost_ = 0;
  uint32_t pc_ = 0, next_pc_ = 0, insn_ = 0, errors_ = 0;
  bool popped_ = false, ends_loop_ = false, done_ = false, unmodelled_ = false;
};

}  // namespace

void otbn_execute(OtbnMemory *memory, uint64_t seed, uint32_t limit,
                  OtbnRun *run) {
  *run = Core(*memory, seed).Run(limit);
}
