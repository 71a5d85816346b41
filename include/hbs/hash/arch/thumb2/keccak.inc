R"(
@ Keccak rounds as assembler macros; see keccak.hpp. A lane is .Lhalves words: two for
@ Keccak-f[1600], one for Keccak-p[800].
@
@ Keccak-f[1600] works in place: a new word takes the place of the word in its own column that its
@ plane has just read, and after four rounds all are back. Keccak-p[800] may have 22 rounds, so
@ there two rounds take the state to the stack and back.
@
@   r0            the state
@   r1-r5         five words of a column or of a plane
@   r6            scratch; also a result that waits for a run of loads, after which a store is free
@   r7-r11        between rounds, the even words of plane 0, which are not yet stored
@   r7-r12, lr    in a round, theta. Columns 0, 2 and 3 each have one register for their two words,
@                 and the planes are in the order that changes those least often: five times
@   [sp]          those words of theta, or the other state; at .Lframe and after it, where the next
@                 round constant is and where they end
@
@ Every instruction in the loop is wide, since only loads on a word boundary run back to back.
.ifndef .Lhbs_keccak_macros
.set .Lhbs_keccak_macros, 1

@ out = a OP (b rotated left)
.macro hbs_rotated op, out, a, b, left
  .if (\left) & 31
    \op\().w \out, \a, \b, ror #(-(\left)) & 31
  .else
    \op\().w \out, \a, \b
  .endif
.endm

@ Sets .Lrho to the offset of the lane that pi moves to (x, y), and `owed` to the rotation that its
@ even (0) or odd (1) word is then due. FIPS 202 table 2, in the order that pi leaves it.
.macro hbs_owed owed, x, y, half
  .set .Llane, 0
  .irp offset, 0,44,43,21,14, 28,20,3,45,61, 1,6,25,8,18, 27,36,10,15,56, 62,55,39,41,2
    .if .Llane == (\x) + 5 * (\y)
      .set .Lrho, \offset
    .endif
    .set .Llane, .Llane + 1
  .endr
  .set \owed, (.Lrho + .Lhalves - 1 - (\half)) / .Lhalves
.endm

@ Sets .Lslot to where a word is after `rounds` rounds.
.macro hbs_slot x, y, half, rounds
  .set .Lslot_y, \y
  .set .Lslot_half, \half
  .rept (\rounds) * (.Lhalves - 1)
    hbs_owed .Lowed, ((\x+2*.Lslot_y)%5), .Lslot_y, 0
    .set .Lslot_half, .Lslot_half ^ (.Lrho % 2)
    .set .Lslot_y, (\x + 2 * .Lslot_y) % 5
  .endr
  .set .Lslot, 4 * .Lhalves * (\x + 5 * .Lslot_y) + 4 * .Lslot_half
.endm

@ `op` on a word of the state that this round reads.
.macro hbs_word op, reg, state, x, y, half
  hbs_slot \x, \y, \half, .Lround
  \op\().w \reg, [\state, #.Lslot]
.endm

@ `op` on the place of a word of theta. Columns 0 and 2 have places, and the odd word of column 3.
.macro hbs_kept op, reg, x, half
  \op\().w \reg, [sp, #4 * (\x + \half)]
.endm

@ Stores the result that waits in r6, if one does.
.macro hbs_flush to
  .if .Lwaiting >= 0
    str.w r6, [\to, #.Lwaiting]
  .endif
  .set .Lwaiting, -1
.endm

@ Adds rows 1 to 4 of a column, in r2 to r5, to row 0. The sum is still due that row's rotation.
.macro hbs_sum sum, x, half
  hbs_owed .Lowed_parity, \x, 0, \half
  .irp y, 2, 3, 4, 5
    hbs_owed .Lowed, \x, \y-1, \half
    hbs_rotated eor, \sum, \sum, r\y, .Lowed-.Lowed_parity
  .endr
.endm

@ Stores the word that `held` has, and replaces it by its column's parity, which owes nothing.
.macro hbs_even_parity held, from, x
  .irp y, 2, 3, 4, 5
    hbs_word ldr, r\y, \from, \x, \y-1, 0
  .endr
  hbs_word str, \held, \from, \x, 0, 0
  hbs_sum \held, \x, 0
  .if .Lowed_parity & 31
    ror.w \held, \held, #(-.Lowed_parity) & 31
  .endif
.endm

@ Puts a column's odd parity in r1. On the way it may keep a word of theta.
.macro hbs_odd_parity from, x, reg, kept_x, kept_half
  .irp y, 1, 2, 3, 4, 5
    hbs_word ldr, r\y, \from, \x, \y-1, 1
  .endr
  .ifnb \reg
    hbs_kept str, \reg, \kept_x, \kept_half
  .endif
  hbs_sum r1, \x, 1
.endm

@ A word of theta, from an even parity and the last odd one. `half` is its own.
.macro hbs_theta_word out, even, half
  hbs_rotated eor, \out, \even, r1, .Lowed_parity+1-\half
.endm

@ The odd parity of column x makes the even word of theta for x - 1, and the odd one for x + 1.
.macro hbs_theta_2 from
  hbs_odd_parity \from, 4
  hbs_theta_word r12, r9, 0
  hbs_theta_word r6, r8, 1
  hbs_odd_parity \from, 3, r6, 0, 1
  hbs_theta_word r6, r8, 0
  hbs_theta_word r8, r7, 1
  hbs_odd_parity \from, 2, r6, 2, 0
  hbs_theta_word r7, r7, 0
  hbs_theta_word r6, r11, 1
  hbs_odd_parity \from, 1, r6, 3, 1
  hbs_theta_word r11, r11, 0
  hbs_theta_word lr, r10, 1
  hbs_odd_parity \from, 0, r11, 0, 0
  hbs_theta_word r10, r10, 0
  hbs_theta_word r9, r9, 1
  .set .Lodd_columns, 1 << 2
.endm

.macro hbs_theta_1 from
  hbs_rotated eor, r12, r11, r8, 1
  hbs_rotated eor, lr, r7, r9, 1
  hbs_rotated eor, r11, r9, r11, 1
  hbs_rotated eor, r7, r10, r7, 1
  hbs_rotated eor, r10, r8, r10, 1
.endm

@ Sets .Lx and .Lhalf to the column and half that word i (1 to 5) of a plane comes from.
.macro hbs_source i, y, half
  hbs_owed .Lowed\i, \i-1, \y, \half
  .set .Lx, (\i - 1 + 3 * \y) % 5
  .set .Lhalf, \half ^ (.Lrho % .Lhalves)
.endm

@ Fetches theta for that word, if `reg` serves its column `x` and has the other half.
.macro hbs_fetch reg, x
  .if .Lhalves == 2 && .Lx == \x && .Lhalf != ((.Lodd_columns >> \x) & 1)
    hbs_kept ldr, \reg, \x, .Lhalf
    .set .Lodd_columns, .Lodd_columns ^ (1 << \x)
  .endif
.endm

@ Adds theta to word i. `thetas` lists its registers by column and then half.
.macro hbs_add_theta i, thetas:vararg
  hbs_owed .Lowed, .Lx, \i-1, .Lhalf
  .set .Lplace, 0
  .irp theta, \thetas
    .if .Lplace == .Lhalves * .Lx + .Lhalf
      hbs_rotated eor, r\i, \theta, r\i, .Lowed
    .endif
    .set .Lplace, .Lplace + 1
  .endr
.endm

@ Loads five words for a plane, and adds theta to them.
.macro hbs_gather from, to, y, half
  .if \y == 0 && \half == 0
    ldr.w r8, [sp, #.Lframe]
  .endif
  .irp i, 1, 2, 3, 4, 5
    hbs_source \i, \y, \half
    hbs_word ldr, r\i, \from, .Lx, \i-1, .Lhalf
    hbs_fetch r11, 0
    hbs_fetch lr, 2
    hbs_fetch r12, 3
  .endr
  .if \y == 0 && \half == 0
    ldr.w r9, [r8, #.Lconstant]
  .elseif \y == 4 && \half == 1
    hbs_kept str, lr, 2, 1
  .endif
  hbs_flush \to
  .irp i, 1, 2, 3, 4, 5
    hbs_source \i, \y, \half
    .if .Lhalves == 2
      hbs_add_theta \i, r11, r11, r7, r9, lr, lr, r12, r12, r10, r8
    .else
      hbs_add_theta \i, r12, lr, r10, r11, r7
    .endif
  .endr
.endm

@ Chi for word i of a plane, from words j and k.
.macro hbs_chi out, i, j, k
  hbs_rotated bic, r6, r\k, r\j, .Lowed\j-.Lowed\k
  hbs_rotated eor, \out, r\i, r6, .Lowed\k-.Lowed\i
.endm

@ The same, left waiting in r6.
.macro hbs_chi_to to, y, half, i, j, k
  hbs_flush \to
  hbs_chi r6, \i, \j, \k
  hbs_slot \i-1, \y, \half, .Lround+1
  .set .Lwaiting, .Lslot
.endm

.macro hbs_half_plane from, to, y, half
  .if \half < .Lhalves
    hbs_gather \from, \to, \y, \half
    hbs_chi_to \to, \y, \half, 2, 3, 4
    hbs_chi_to \to, \y, \half, 3, 4, 5
    hbs_chi_to \to, \y, \half, 4, 5, 1
    .if \y == 0
      ldr.w r4, [sp, #.Lframe]
    .endif
    hbs_chi_to \to, \y, \half, 5, 1, 2
    .if \y == 0
      ldr.w r5, [r4, #.Lconstant + 4]
    .endif
    hbs_chi_to \to, \y, \half, 1, 2, 3
    .if \y == 0
      eor.w r6, r6, r5
    .endif
  .endif
.endm

.macro hbs_keccak_round halves, from, to
  .set .Lconstant, 4 * \halves * .Lround
  hbs_even_parity r7, \from, 0
  hbs_even_parity r8, \from, 1
  hbs_even_parity r9, \from, 2
  hbs_even_parity r10, \from, 3
  hbs_even_parity r11, \from, 4
  hbs_theta_\halves \from
  .irp y_half, 41, 30, 21, 10, 1, 40, 31, 20, 11
    hbs_half_plane \from, \to, (\y_half/10), (\y_half%10)
  .endr
  hbs_gather \from, \to, 0, 0
  hbs_chi r7, 1, 2, 3
  eor.w   r7, r7, r9
  hbs_chi r8, 2, 3, 4
  hbs_chi r9, 3, 4, 5
  hbs_chi r10, 4, 5, 1
  hbs_chi r11, 5, 1, 2
  .set .Lround, .Lround + 1
.endm

.macro hbs_held op
  hbs_word \op, r7, r0, 0, 0, 0
  hbs_word \op, r8, r0, 1, 0, 0
  hbs_word \op, r9, r0, 2, 0, 0
  hbs_word \op, r10, r0, 3, 0, 0
  hbs_word \op, r11, r0, 4, 0, 0
.endm

@ A whole function of (state, round constants, their end).
.macro hbs_keccak halves
  .set .Lhalves, \halves
  .set .Lframe, 180 - 80 * \halves
  .set .Lround, 0
  .set .Lodd_columns, 0
  .set .Lwaiting, -1
  push  {r1, r2, r4-r11, lr}
  sub   sp, #.Lframe
  .balign 4
  hbs_held ldr
1:
  .if \halves == 2
    .rept 4
      hbs_keccak_round 2, r0, r0
    .endr
  .else
    hbs_keccak_round 1, r0, sp
    hbs_keccak_round 1, sp, r0
  .endif
  ldr.w r4, [sp, #.Lframe]
  ldr.w r5, [sp, #.Lframe + 4]
  add.w r4, r4, #4 * \halves * .Lround
  str.w r4, [sp, #.Lframe]
  cmp.w r4, r5
  bne.w 1b
  hbs_held str
  add   sp, #.Lframe + 8
  pop   {r4-r11, pc}
.endm

.endif
)"
