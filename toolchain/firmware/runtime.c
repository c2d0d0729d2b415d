// Start-up, console and the functions that GCC may call, for the simulation.

#include <stddef.h>

#include "sim.h"

extern char _data_start[], _data_end[], _data_load[], _bss_start[], _bss_end[];
int main(void);

// Through volatile, or GCC would turn these loops into calls of themselves.
void *memmove(void *to, const void *from, size_t size) {
  volatile char *target = to;
  const char *source = from;
  for (size_t i = 0; i < size; ++i) {
    size_t at = (uintptr_t)to < (uintptr_t)from ? i : size - 1 - i;
    target[at] = source[at];
  }
  return to;
}

void *memcpy(void *to, const void *from, size_t size) {
  return memmove(to, from, size);
}

void *memset(void *to, int value, size_t size) {
  for (volatile char *target = to; size; --size) *target++ = (char)value;
  return to;
}

int memcmp(const void *a, const void *b, size_t size) {
  const volatile unsigned char *x = a, *y = b;
  for (; size; --size, ++x, ++y) {
    if (*x != *y) return *x - *y;
  }
  return 0;
}

void sim_print(const char *text) {
  while (*text) *(volatile uint32_t *)SIM_UART_WDATA = (uint8_t)*text++;
}

void sim_print_number(uint32_t number) {
  if (number > 9) sim_print_number(number / 10);
  sim_print((char[]){(char)('0' + number % 10), 0});
}

uint32_t sim_cycles(void) {
  uint32_t cycles;
  // csrr mcycle, spelled so that -march needs no Zicsr.
  __asm__ volatile(".insn i SYSTEM, 2, %0, x0, 0xb00 - 0x1000" : "=r"(cycles));
  return cycles;
}

// The ROM has set the stack pointer, and passes the result on as the status.
int _start(void) {
  memcpy(_data_start, _data_load, (size_t)(_data_end - _data_start));
  memset(_bss_start, 0, (size_t)(_bss_end - _bss_start));
  return main();
}
