/* The simulated Earl Grey, as its firmware sees it. */

#ifndef KPLUS_SIM_H_
#define KPLUS_SIM_H_

#define SIM_SRAM 0x10000000
#define SIM_SRAM_BYTES 0x20000
#define SIM_FLASH 0x20000000
#define SIM_FLASH_BYTES 0x100000
#define SIM_UART_STATUS 0x40000014
#define SIM_UART_WDATA 0x4000001c

/* These are not on the chip. A store to SIM_EXIT ends the program. */
#define SIM_MAILBOX 0x30000
#define SIM_START 0x30040
#define SIM_EXIT 0x30044
#define SIM_TRAP 0x30048

#if !defined(__ASSEMBLER__) && !defined(__cplusplus)
#include <stdint.h>

void sim_print(const char *text);
void sim_print_number(uint32_t number);

/* The low half of Ibex's cycle counter. */
uint32_t sim_cycles(void);
#endif

#endif /* KPLUS_SIM_H_ */
