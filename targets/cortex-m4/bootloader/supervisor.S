/* The supervisor: the only code with privilege, and so the only code that can start an image.

   A glitch may make the core skip any one instruction. In the judge, that can give a forger control,
   for instance through a return address that came from a signature. So the judge runs twice without
   privilege, and the supervisor starts an image only if both runs decide alike. One skip then spoils either
   one run, which the other contradicts, or the supervisor, while both runs are right.

   It is in assembly language so that it keeps nothing in a register or on a stack that the judge
   can reach, and reads nothing from a slot before the runs agree.

   With BOOT_VERIFY_ONCE the judge runs once, with privilege. One skip can then start a forgery. */

#if defined(__ARM_FP)
#error "the FPU is off in the bootloader, so build it with -mfloat-abi=soft"
#endif

  .syntax unified
  .thumb
#include "program_word.inc"

  .equ vtor, 0xE000ED08
  .equ aircr, 0xE000ED0C
  .equ aircr_reset, 0x05FA0004
  .equ mpu, 0xE000ED94
  .equ mpu_ctrl, 0
  .equ mpu_rnr, 4
  .equ mpu_rbar, 8
  .equ mpu_rasr, 12

/* Who may use a region of the MPU. */
  .equ executable, 6 << 24
  .equ read_only, 1 << 28 | 6 << 24
  .equ supervisor_writes, 1 << 28 | 2 << 24
  .equ anybody_writes, 1 << 28 | 3 << 24

.macro region number, start, size_bits, access
  .word \start + (0x10 | \number), \access | 1 << 17 | (\size_bits - 1) << 1 | 1
.endm

/* Leaves the three words of the judge's decision in r0, r1 and r2. */
.macro call_judge
  sub sp, #16
  mov r0, sp
  bl judge
  pop {r0-r3}
.endm

/* The same, without privilege. It first stacks the frame through which `answer` comes back. */
.macro ask_judge
  adr r6, 1f
  mov r7, #1 << 24 /* xPSR, with the Thumb bit. */
  push {r0-r7}
  b drop_privilege
  udf 0
  .balign 4
1:
.endm

  .section .vectors, "a"
  .word supervisor_stack_top, supervisor
  .rept 9
  .word restart
  .endr
  .word answer

  .section .supervisor, "ax"
  .global supervisor
  .type supervisor, %function
supervisor:
  /* A reset may leave the registers as they were, and a later skip could then act on one. */
  .irp register, r0, r1, r2, r3, r4, r5, r6, r7, r8, r9, r10, r11, r12, lr
  mov \register, #0
  .endr

  adr r0, regions
  adr r1, regions_end
  ldr r2, =mpu
1:
  ldm r0!, {r3, r4}
  strd r3, r4, [r2, #mpu_rbar]
  cmp r0, r1
  blo 1b
  movs r0, #5 /* On. Only privileged code gets the default map, which has the peripherals. */
  str r0, [r2, #mpu_ctrl]
  dsb
  isb

#if defined(BOOT_VERIFY_ONCE)
  call_judge
  cbz r0, 3f
  push {r0-r3}
  pop {r4-r7}
#else
  ask_judge
  cbz r0, 3f
  push {r0-r3}
  ask_judge
  pop {r4-r7}
  cmp r0, r4
  bne restart
  cmp r1, r5
  bne restart
  cmp r2, r6
  bne restart
#endif
  b act
  udf 0
3:
  b refuse
  udf 0

/* r4 is the image. r5 is the word of the counter to program, or zero, and r6 is its value. */
act:
  cbz r5, hand_over
  program_word r5, r6

/* The image finds the MPU as a reset leaves it. */
hand_over:
  ldr r0, =mpu
  movs r1, #0
  str r1, [r0, #mpu_ctrl]
  movs r2, #7
1:
  str r2, [r0, #mpu_rnr]
  str r1, [r0, #mpu_rasr]
  str r1, [r0, #mpu_rbar]
  subs r2, #1
  bpl 1b
  ldr r0, =vtor
  str r4, [r0]
  dsb
  isb
  ldm r4, {r0, r1}
  msr msp, r0
  bx r1
  udf 0

drop_privilege:
  ldr r0, =judge_stack_top
  msr psp, r0
  movs r0, #3 /* No privilege, and the process stack. */
  msr control, r0
  isb
  call_judge
  svc 0
  udf 0

/* The handler of SVC. It takes only the decision from the judge, and returns to the supervisor. */
  .type answer, %function
answer:
  mrs r0, psp
  ldm r0, {r0-r2}
  stm sp, {r0-r2}
  movs r0, #0
  msr control, r0
  mvn lr, #6 /* To Thread mode, on the main stack. */
  bx lr
  udf 0

/* After a fault, or two runs that disagree, the boot starts again from a reset. */
  .type restart, %function
restart:
  ldr r0, =aircr
  ldr r1, =aircr_reset
  str r1, [r0]
  dsb
1:
  b 1b
  udf 0

  .ltorg
  .balign 4
/* Of two regions that cover an address, the later one decides. */
regions:
  region 0, 0, 30, read_only /* All flash and RAM. */
  region 1, bootloader_start, 16, executable
  region 2, counter_sector, 14, supervisor_writes
  region 3, (supervisor_stack_top - 4096), 12, supervisor_writes
  region 4, (judge_stack_top - 4096), 12, anybody_writes
regions_end:
  .size supervisor, . - supervisor
