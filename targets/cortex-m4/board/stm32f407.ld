/* The STM32F407 Discovery. QEMU's netduinoplus2 would accept 192 KB of RAM here, but on the chip
   only 128 KB is contiguous. */
MEMORY {
  FLASH (rx) : ORIGIN = 0x08000000, LENGTH = 1M
  RAM (rw) : ORIGIN = 0x20000000, LENGTH = 128K
}
INCLUDE sections.ld
