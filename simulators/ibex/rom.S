/* The simulation's ROM: it calls whatever the mailbox names, again and again. */

#include "../../toolchain/firmware/sim.h"

trap:
  li t0, SIM_TRAP
  csrr t1, mcause
  sw t1, 0(t0)
  csrr t1, mepc
  sw t1, 0(t0)
  csrr t1, mtval
  sw t1, 0(t0)
1:
  j 1b

  .org 0x80
reset:
  csrsi 0x7c0, 1 /* The instruction cache. */
next_call:
  li sp, SIM_SRAM + SIM_SRAM_BYTES
  li t0, SIM_MAILBOX
  lw t1, 0(t0)
  .irp n, 0, 1, 2, 3, 4, 5, 6, 7
  lw a\n, 4 + 4 * \n(t0)
  .endr
  sw zero, SIM_START - SIM_MAILBOX(t0)
  jalr t1
  li t0, SIM_EXIT
  sw a0, 0(t0)
  j next_call
