// Prints the cycles of short bus patterns, 64 times each, and of KMAC's and
// OTBN's commands.

#include "sim.h"

#define REGISTER(address) (*(volatile uint32_t *)(address))
#define KMAC(offset) REGISTER(0x41120000u + (offset))
#define OTBN(offset) REGISTER(0x41130000u + (offset))

static const uint32_t kInFlash[2] = {5, 6};
static uint32_t in_sram[4];

static void show(const char *name, uint32_t cycles) {
  sim_print(name);
  sim_print(": ");
  sim_print_number(cycles);
  sim_print("\n");
}

// Twice, so that the second time runs from the instruction cache.
#define TIME(name, ...)                     \
  for (volatile int i = 0; i < 2; ++i) {    \
    uint32_t start = sim_cycles();          \
    __VA_ARGS__;                            \
    uint32_t cycles = sim_cycles() - start; \
    if (i) show(name, cycles);              \
  }

// %0 is in SRAM, %1 in flash, %2 is KMAC's state and %3 is OTBN's DMEM.
#define PATTERN(name, code)                                               \
  TIME(name, __asm__ volatile(".rept 64\n" code "\n.endr" ::"r"(in_sram), \
                              "r"(kInFlash), "r"(0x41120400),             \
                              "r"(0x41138000) : "t0", "t1", "memory"))
#define ALU "add t1, t1, t1\n"

static void await_kmac(uint32_t phase) {
  while (!(KMAC(0x1c) & phase)) continue;
}

static void command_otbn(uint32_t command) {
  OTBN(0x10) = command;
  while (OTBN(0x18)) continue;
}

#define HASH(words)                                               \
  KMAC(0x18) = 0x1d;                                              \
  __asm__ volatile(".rept " #words                                \
                   "\n sw zero, 0(%0)\n.endr" ::"r"(0x41120800)); \
  KMAC(0x18) = 0x2e;                                              \
  await_kmac(4);                                                  \
  KMAC(0x18) = 0x16;                                              \
  await_kmac(1)

int main(void) {
  PATTERN("sram word store", "sw zero, 0(%0)");
  PATTERN("sram half store", "sh zero, 0(%0)");
  PATTERN("sram half store, 1 alu", "sh zero, 0(%0)\n" ALU);
  PATTERN("sram half store, 2 alu", "sh zero, 0(%0)\n" ALU ALU);
  PATTERN("sram half store, 4 alu", "sh zero, 0(%0)\n" ALU ALU ALU ALU);
  PATTERN("sram half store, load", "sh zero, 0(%0)\n lw t0, 8(%0)");
  PATTERN("sram byte store, 2 alu", "sb zero, 0(%0)\n" ALU ALU);
  PATTERN("sram load", "lw t0, 0(%0)");
  PATTERN("flash load", "lw t0, 0(%1)");
  PATTERN("flash load, 2 alu", "lw t0, 0(%1)\n" ALU ALU);
  PATTERN("dmem store", "sw zero, 0(%3)");
  PATTERN("dmem store, 2 alu", "sw zero, 0(%3)\n" ALU ALU);
  PATTERN("dmem load", "lw t0, 0(%3)");
  PATTERN("dmem load, sram store", "lw t0, 0(%3)\n sw zero, 0(%0)");
  PATTERN("flash load, dmem store", "lw t0, 0(%1)\n sw zero, 0(%3)");

  // Software entropy, a masked message, SHAKE256.
  KMAC(0x20) = 0xffff03ff;
  for (int n = 0; n < 2; ++n) KMAC(0x14) = 0x1120024;
  for (uint32_t n = 1; n < 10; ++n) KMAC(0x2c) = 0x9e3779b9 * n;
  TIME("shake256 of 32 bytes", HASH(8));
  TIME("shake256 of 1,312 bytes", HASH(328));
  KMAC(0x18) = 0x1d;
  KMAC(0x18) = 0x2e;
  await_kmac(4);
  PATTERN("kmac load", "lw t0, 0(%2)");
  PATTERN("kmac load, 2 alu", "lw t0, 0(%2)\n" ALU ALU);
  PATTERN("kmac load, sram half store", "lw t0, 0(%2)\n sh zero, 0(%0)");
  TIME("next shake256 block", KMAC(0x18) = 0x31, await_kmac(4));

  OTBN(0x4000) = 0x73;  // ecall
  TIME("empty otbn run", command_otbn(0xd8));
  TIME("dmem wipe", command_otbn(0xc3));

  uint32_t start = sim_cycles();
  __asm__ volatile(".option push\n.option norvc\n.rept 1024\n" ALU
                   ".endr\n.option pop" ::
                       : "t1");
  show("1,024 alu, not cached", sim_cycles() - start);
  return 0;
}
