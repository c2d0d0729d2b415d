/* Code and constants go to flash. The link fails if data and the stack's
   reserve do not fit Earl Grey's 128 KiB of SRAM. */
MEMORY {
  flash (rx) : ORIGIN = 0x20000000, LENGTH = 1M
  sram (rw)  : ORIGIN = 0x10000000, LENGTH = 128K
}

ENTRY(_start)
PROVIDE(_stack_reserve = 4K);

SECTIONS {
  .text : { *(.text*) } > flash
  .rodata : { *(.rodata* .srodata*) } > flash
  .data : { _data_start = .; *(.data* .sdata*) _data_end = .; } > sram AT> flash
  _data_load = LOADADDR(.data);
  .bss (NOLOAD) : { _bss_start = .; *(.bss* .sbss* COMMON) . = ALIGN(4); _bss_end = .; } > sram
  .stack_reserve (NOLOAD) : { . += _stack_reserve; } > sram
  /DISCARD/ : { *(.eh_frame*) }
}
