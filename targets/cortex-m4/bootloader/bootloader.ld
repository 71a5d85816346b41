/* The STM32F407's memory. The MPU regions in supervisor.S depend on these sizes and alignments. */
bootloader_start = 0x08000000; /* Sectors 0 to 2. */
counter_sector = 0x0800C000;   /* Sector 3. */
slot_a = 0x08020000;           /* Sectors 5 to 7. */
slot_b = 0x08080000;           /* Sectors 8 to 10. */
supervisor_stack_top = 0x20020000; /* The end of RAM, so that a skipped push leads to a fault. */
judge_stack_top = supervisor_stack_top - 4K;

MEMORY {
  FLASH (rx) : ORIGIN = 0x08000000, LENGTH = 48K
}
ENTRY(supervisor)

SECTIONS {
  .text : {
    KEEP(*(.vectors))
    supervisor_start = .;
    *(.supervisor)
    supervisor_end = .;
    *(.text .text.* .rodata .rodata.*)
  } > FLASH

  .static_ram (NOLOAD) : { *(.data .data.* .bss .bss.* COMMON .init_array*) } > FLASH
  ASSERT(SIZEOF(.static_ram) == 0, "the judge may write only to its stack, so it can have no static variable")

  /DISCARD/ : { *(.ARM.exidx* .ARM.extab*) }
}
