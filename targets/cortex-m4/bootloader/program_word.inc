/* Programs one word of an STM32F4's flash, at a supply of 2.7 V or more (RM0090, chapter 3).
   It uses r0 to r3. A failure is ignored: the image starts, and the next boot tries again. */

  .equ flash_interface, 0x40023C00
  .equ flash_keyr, 0x04
  .equ flash_sr, 0x0C
  .equ flash_cr, 0x10

.macro program_word address, value
  ldr r0, =flash_interface
  /* Each value for CR has a register that was cleared first. A skip could otherwise leave bits in
     it that start an erase. */
  movs r2, #0
  movs r3, #0
  ldr r1, =0x45670123
  str r1, [r0, #flash_keyr]
  ldr r1, =0xCDEF89AB
  str r1, [r0, #flash_keyr]
  movw r2, #0x201 /* PG, 32 bits at a time. */
  str r2, [r0, #flash_cr]
  dsb
  str \value, [\address]
  dsb
1:
  ldr r1, [r0, #flash_sr]
  tst r1, #1 << 16 /* BSY */
  bne 1b
  mov r3, #1 << 31 /* LOCK */
  str r3, [r0, #flash_cr]
.endm
