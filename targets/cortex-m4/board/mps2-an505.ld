/* Arm's MPS2 with the AN505 image, a Cortex-M33, as QEMU has it. The core starts in the Secure state,
   and these are the Secure addresses of its memory. */
MEMORY {
  FLASH (rx) : ORIGIN = 0x10000000, LENGTH = 4M
  RAM (rw) : ORIGIN = 0x38000000, LENGTH = 4M
}
INCLUDE sections.ld
