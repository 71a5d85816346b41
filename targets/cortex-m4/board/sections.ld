/* Included by a board's script, which defines FLASH and RAM. The stack is the rest of RAM. */
ENTRY(board_reset)

SECTIONS {
  .text : {
    KEEP(*(.vectors))
    *(.text .text.* .rodata .rodata.*)
    . = ALIGN(4);
    board_init_start = .;
    KEEP(*(SORT(.init_array.*) .init_array))
    board_init_end = .;
  } > FLASH

  .data : ALIGN(4) {
    board_data_start = .;
    *(.data .data.*)
    . = ALIGN(4);
    board_data_end = .;
  } > RAM AT > FLASH
  board_data_image = LOADADDR(.data);

  .bss (NOLOAD) : ALIGN(8) {
    board_bss_start = .;
    *(.bss .bss.* COMMON)
    . = ALIGN(8);
    board_bss_end = .;
  } > RAM AT > RAM

  board_stack_top = ORIGIN(RAM) + LENGTH(RAM);
  ASSERT(board_stack_top - board_bss_end >= 8K, "less than 8 KB of RAM is left for the stack")

  /DISCARD/ : { *(.ARM.exidx* .ARM.extab*) }
}
