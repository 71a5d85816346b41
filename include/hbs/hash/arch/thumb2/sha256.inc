R"(
@ SHA-256 rounds as assembler macros, for the kernels in sha256.hpp.
@
@   r4-r11   the working variables. They stay in place, and their names move.
@   r12, lr  take turns to carry b ^ c from the round before; the other is scratch.
@   r3       the round constants.
@   r0-r2    the message schedule.
@   [sp]     the last sixteen words of the schedule.
@
@ A load takes two cycles, or one straight after another, and a store straight after a load takes
@ none. A round with its schedule is 26 operations and 5 cycles of loads.
.ifndef .Lhbs_sha256_macros
.set .Lhbs_sha256_macros, 1

@ All of a round but the adding of its constant and its word to h.
.macro hbs_mix a, b, d, e, f, g, h, carried, next
  eor   \next, \e, \e, ror #5
  eor   \next, \next, \e, ror #19
  add   \h, \h, \next, ror #6
  eor   \next, \f, \g
  and   \next, \next, \e
  eor   \next, \next, \g
  add   \h, \next
  add   \d, \h
  eor   \next, \a, \a, ror #11
  eor   \next, \next, \a, ror #20
  add   \h, \h, \next, ror #2
  eor   \next, \a, \b
  and   \carried, \carried, \next
  eor   \carried, \carried, \b
  add   \h, \carried
.endm

.macro hbs_sigma out, x, first, second, shift
  ror   \out, \x, #\first
  eor   \out, \out, \x, ror #\second
  eor   \out, \out, \x, lsr #\shift
.endm

@ Calls `round` eight times, with the names in each of their places.
.macro hbs_eight round
  \round r4,  r5,  r6,  r7,  r8,  r9,  r10, r11, r12, lr
  \round r11, r4,  r5,  r6,  r7,  r8,  r9,  r10, lr,  r12
  \round r10, r11, r4,  r5,  r6,  r7,  r8,  r9,  r12, lr
  \round r9,  r10, r11, r4,  r5,  r6,  r7,  r8,  lr,  r12
  \round r8,  r9,  r10, r11, r4,  r5,  r6,  r7,  r12, lr
  \round r7,  r8,  r9,  r10, r11, r4,  r5,  r6,  lr,  r12
  \round r6,  r7,  r8,  r9,  r10, r11, r4,  r5,  r12, lr
  \round r5,  r6,  r7,  r8,  r9,  r10, r11, r4,  lr,  r12
.endm

@ What a kernel knows of its block. Bit i of `zeros` says that word i is zero. The first `kept`
@ words are at [sp, #64], where the schedule leaves them alone. With `source` 0 the others are at
@ [sp]; with 1 they are words at r0; with 2, big-endian bytes at r0.
.macro hbs_block source, zeros=0, kept=0
  .set .Lsource, \source
  .set .Lzeros, \zeros
  .set .Lkept, \kept
.endm

.macro hbs_is_live name, i
  .set \name, 1
  .if (\i) < 16
    .set \name, (~.Lzeros >> (\i)) & 1
  .endif
.endm

.macro hbs_load_word to, i
  .if (\i) < .Lkept
    ldr \to, [sp, #64 + 4 * (\i)]
  .else
    ldr \to, [sp, #4 * ((\i) % 16)]
  .endif
.endm

@ Rounds 0 to 15.
.macro hbs_add_block_word h, scratch
  hbs_is_live .Llive, .Lt
  ldr   \scratch, [r3, #4 * .Lt]
  .if .Llive && .Lsource == 0
    hbs_load_word r1, .Lt
  .elseif .Llive
    ldr r1, [r0, #4 * .Lt]
    .if .Lsource == 2
      rev r1, r1
    .endif
    str r1, [sp, #4 * .Lt]
  .endif
  add   \h, \scratch
  .if .Llive
    add \h, r1
  .endif
.endm

@ Rounds 16 to 63. `word` comes as W[t-16] + sigma1(W[t-2]) and leaves as W[t]. `last` is W[t-1].
@ `coming` leaves as the next round's `word`.
.macro hbs_add_scheduled_word h, scratch, word, last, coming
  hbs_is_live .Llive7, .Lt-7
  hbs_is_live .Llive15, .Lt-15
  .if .Lt == 16
    hbs_is_live .Llive14, 14
    .if .Lzeros & 1
      movs \word, #0
    .else
      hbs_load_word \word, 0
    .endif
    hbs_load_word \last, 15
    .if .Llive14
      hbs_load_word \coming, 14
      hbs_sigma \scratch, \coming, 17, 19, 10
      add \word, \scratch
    .endif
  .endif
  .if .Llive7
    hbs_load_word \scratch, .Lt-7
  .else
    ldr \scratch, [r3, #4 * .Lt]
  .endif
  .if .Llive15
    hbs_load_word \coming, .Lt-15
  .endif
  .if .Lt > 16 && .Lt < 58
    str \last, [sp, #4 * ((.Lt - 1) % 16)]
  .endif
  .if .Llive7
    add \word, \scratch
    ldr \scratch, [r3, #4 * .Lt]
  .endif
  add   \h, \scratch
  .if .Llive15
    hbs_sigma \scratch, \coming, 7, 18, 3
    add \word, \scratch
    .if .Lt < 63
      hbs_sigma \scratch, \last, 17, 19, 10
      add \coming, \scratch
    .endif
  .else
    hbs_sigma \coming, \last, 17, 19, 10
  .endif
  add   \h, \word
.endm

.macro hbs_unrolled_round a, b, c, d, e, f, g, h, carried, next
  .if .Lt == .Lfirst
    eor \carried, \b, \c
  .endif
  .if .Lt >= .Lfirst && .Lt < .Lend
    .if .Lt < 16
      hbs_add_block_word \h, \next
    .elseif .Lt % 3 == 0
      hbs_add_scheduled_word \h, \next, r0, r1, r2
    .elseif .Lt % 3 == 1
      hbs_add_scheduled_word \h, \next, r2, r0, r1
    .else
      hbs_add_scheduled_word \h, \next, r1, r2, r0
    .endif
    hbs_mix \a, \b, \d, \e, \f, \g, \h, \carried, \next
  .endif
  .set .Lt, .Lt + 1
.endm

@ Rounds `first` to `end` - 1, unrolled.
.macro hbs_rounds first, end
  .set .Lfirst, \first
  .set .Lend, \end
  .set .Lt, 0
  .rept 8
    hbs_eight hbs_unrolled_round
  .endr
.endm

@ Adds the eight words at r12 to the working variables.
.macro hbs_feed_forward
  ldm   r12!, {r0-r2, lr}
  add   r4, r0
  add   r5, r1
  add   r6, r2
  add   r7, lr
  ldm   r12, {r0-r2, lr}
  add   r8, r0
  add   r9, r1
  add   r10, r2
  add   r11, lr
.endm

@ Adds the working variables to the chaining value that [sp] points to.
.macro hbs_add_to_state
  ldr   r3, [sp]
  mov   r12, r3
  hbs_feed_forward
  stm   r3, {r4-r11}
.endm

@ A whole function of (block, after, out, constants, before): goes on from the working variables
@ `after` the first rounds, adds the chaining value `before` them, and writes `out`.
.macro hbs_compress_words first, zeros
  push  {r2, r4-r11, lr}
  sub   sp, #64
  .set .Lt, 0
  .rept \first
    .if (~\zeros >> .Lt) & 1
      ldr r2, [r0, #4 * .Lt]
      str r2, [sp, #4 * .Lt]
    .endif
    .set .Lt, .Lt + 1
  .endr
  ldm   r1, {r4-r11}
  hbs_block 1, \zeros
  hbs_rounds \first, 64
  add   sp, #64
  ldr   r3, [sp]
  ldr   r12, [sp, #40]
  hbs_feed_forward
  stm   r3, {r4-r11}
  pop   {r2, r4-r11, pc}
.endm

@ A whole function of (value, I, q, constants, i << 16 | first j << 8 | last j), for a value of
@ `words` words. I and q fill the first five words of the block, so their rounds are made once.
@ Above the schedule are those words, the fifth argument, the state after them, and `value`.
.macro hbs_lms_chain words, zeros, registers:vararg
  push  {r0, r4-r11, lr}
  sub   sp, #120
  .irp  word, r4, r5, r6, r7
    ldr \word, [r1], #4
    rev \word, \word
  .endr
  mov   r8, r2
  ldr   r9, [sp, #160]
  add   r1, sp, #64
  stm   r1, {r4-r9}
  add   r1, r3, #256
  ldm   r1, {r4-r11}
  hbs_block 0, \zeros, 5
  hbs_rounds 0, 5
  add   r1, sp, #88
  stm   r1, {r4-r11}
  .irp  word, \registers
    ldr \word, [r0], #4
    rev \word, \word
  .endr
  ldr   r0, [sp, #84]
1:
  @ The value follows 23 bytes, so each word of the block takes from two of its words.
  bic   r0, r0, #0xFF
  .set .Lt, 5
  .irp  word, \registers
    orr r0, r0, \word, lsr #24
    str r0, [sp, #4 * .Lt]
    lsls.w r0, \word, #8
    .set .Lt, .Lt + 1
  .endr
  adds  r0, #0x80
  str   r0, [sp, #4 * .Lt]
  movw  r0, #8 * (23 + 4 * \words)
  add   r1, sp, #88
  str   r0, [sp, #60]
  ldm   r1, {r4-r11}
  hbs_rounds 5, 64
  add   r12, r3, #256
  hbs_feed_forward
  ldr   r0, [sp, #84]
  eor   r1, r0, r0, lsr #8
  add   r0, r0, #0x100
  lsls  r1, r1, #24
  str   r0, [sp, #84]
  bne   1b
  ldr   r0, [sp, #120]
  .irp  word, \registers
    rev \word, \word
    str \word, [r0], #4
  .endr
  add   sp, #124
  pop   {r4-r11, pc}
.endm

@ A round of a loop: its constant is at r3 and, with `source` 1, its word at r0.
.macro hbs_looped_round a, b, c, d, e, f, g, h, carried, next
  ldm   r3!, {r1}
  add   \h, r1
  .if .Lsource
    ldm r0!, {r1}
    add \h, r1
  .endif
  hbs_mix \a, \b, \d, \e, \f, \g, \h, \carried, \next
.endm

@ Eight rounds at a time, until `pointer` reaches r2.
.macro hbs_round_loop source, pointer
  hbs_block \source
9:
  hbs_eight hbs_looped_round
  cmp   \pointer, r2
  bne   9b
.endm

.endif
)"
