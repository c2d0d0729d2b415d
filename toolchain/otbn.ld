/* Earl Grey 1.0.0's OTBN. Both memories start at 0; the load addresses are
   their windows on the bus. The link fails when an image does not fit. */
MEMORY {
  imem (x)        : ORIGIN = 0,      LENGTH = 8K
  host_dmem (rw)  : ORIGIN = 0,      LENGTH = 3K
  scratchpad (rw) : ORIGIN = 3K,     LENGTH = 1K
  imem_window     : ORIGIN = 0x4000, LENGTH = 16K
  dmem_window     : ORIGIN = 0x8000, LENGTH = 16K
}

SECTIONS {
  .text : { *(.text.start*) *(.text*) . = ALIGN(4); } > imem AT> imem_window
  .data : ALIGN(32) { *(.data*) . = ALIGN(4); } > host_dmem AT> dmem_window
  .bss : ALIGN(32) { *(.bss*) } > host_dmem AT> dmem_window
  .scratchpad (NOLOAD) : ALIGN(32) { *(.scratch*) } > scratchpad
  /* A checkout's assembler adds these. They name a temporary folder, so no two builds agree. */
  /DISCARD/ : { *(.debug*) }
}

/* The assembler does not mark this section as allocated, so ld would not check it. */
ASSERT(SIZEOF(.scratchpad) <= LENGTH(scratchpad),
       "section `.scratchpad' will not fit in region `scratchpad'")
