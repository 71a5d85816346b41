R"(
@ Keccak rounds as assembler macros; see keccak.hpp. A lane is .Lhalves words: two for
@ Keccak-f[1600], one for Keccak-p[800]. Two rounds take the state to the stack and back.
@
@   r0            the state
@   r1-r5         five words of a column or of a plane
@   r6            scratch; also a result that waits for a run of loads, after which a store is free
@   r7-r12, lr    seven of theta's ten words, or all of its five
@   [sp]          the other state; the other three of theta; at .Lframe and after it, where the
@                 next round constant is and where they end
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

@ Stores the result that waits in r6, if one does.
.macro hbs_flush base
  .if .Lwaiting >= 0
    str.w r6, [\base, #.Lwaiting]
  .endif
  .set .Lwaiting, -1
.endm

@ The parity of one half of a column. It is still due the rotation of its first row.
.macro hbs_parity out, from, x, half, waiting_base=sp
  .irp y, 1, 2, 3, 4, 5
    ldr.w r\y, [\from, #4 * .Lhalves * (\x + 5 * (\y - 1)) + 4 * \half]
  .endr
  hbs_flush \waiting_base
  hbs_owed .Lowed_parity\half, \x, 0, \half
  .irp y, 2, 3, 4
    hbs_owed .Lowed, \x, \y-1, \half
    hbs_rotated eor, r1, r1, r\y, .Lowed-.Lowed_parity\half
  .endr
  hbs_owed .Lowed, \x, 4, \half
  hbs_rotated eor, \out, r1, r5, .Lowed-.Lowed_parity\half
  .if \half == 0 && .Lowed_parity0 & 31
    ror.w \out, \out, #(-.Lowed_parity0) & 31
  .endif
.endm

@ A word of theta from an even parity, which owes nothing, and the last odd one. `half` is its own.
.macro hbs_theta_word out, even, odd, half, spill=-1
  hbs_rotated eor, \out, \even, \odd, .Lowed_parity1+1-\half
  .set .Lwaiting, \spill
.endm

@ Each parity serves two words of theta, and this order is the ring that they make.
.macro hbs_theta_2 from
  hbs_parity r7, \from, 0, 0, \from
  hbs_parity r8, \from, 2, 1
  hbs_theta_word r6, r7, r8, 0, 200
  hbs_parity r9, \from, 4, 0
  hbs_theta_word r6, r9, r8, 1, 204
  hbs_parity r8, \from, 1, 1
  hbs_theta_word r6, r9, r8, 0, 208
  hbs_parity r9, \from, 3, 0
  hbs_theta_word r8, r9, r8, 1
  hbs_parity r10, \from, 0, 1
  hbs_theta_word r9, r9, r10, 0
  hbs_parity r11, \from, 2, 0
  hbs_theta_word r10, r11, r10, 1
  hbs_parity r12, \from, 4, 1
  hbs_theta_word r11, r11, r12, 0
  hbs_parity lr, \from, 1, 0
  hbs_theta_word r12, lr, r12, 1
  hbs_parity r1, \from, 3, 1
  hbs_theta_word lr, lr, r1, 0
  hbs_theta_word r7, r7, r1, 1
.endm

@ Column 0 cannot be first: its first word is the one that is still waiting to be stored.
.macro hbs_theta_1 from
  hbs_parity r8, \from, 1, 0, \from
  hbs_parity r7, \from, 0, 0
  hbs_parity r9, \from, 2, 0
  hbs_parity r10, \from, 3, 0
  hbs_parity r11, \from, 4, 0
  hbs_rotated eor, r12, r11, r8, 1
  hbs_rotated eor, lr, r7, r9, 1
  hbs_rotated eor, r8, r8, r10, 1
  hbs_rotated eor, r9, r9, r11, 1
  hbs_rotated eor, r10, r10, r7, 1
.endm

@ Sets .Lx and .Lhalf to the column and half that word i (1 to 5) of a plane comes from.
.macro hbs_source i, y, half
  hbs_owed .Lowed\i, \i-1, \y, \half
  .set .Lx, (\i - 1 + 3 * \y) % 5
  .set .Lhalf, \half ^ (.Lrho % .Lhalves)
.endm

@ Adds theta to word i, if that word of theta is in a register (`spilled` 0) or on the stack (1).
@ `thetas` lists them by column and then half, and r6 stands for one on the stack.
.macro hbs_add_theta i, spilled, thetas:vararg
  hbs_owed .Lowed, .Lx, \i-1, .Lhalf
  .set .Lplace, 0
  .irp theta, \thetas
    .if .Lplace == .Lhalves * .Lx + .Lhalf
      .ifc \theta, r6
        .if \spilled
          ldr.w r6, [sp, #208 - 8 * (.Lx & 1) + 4 * .Lhalf]
          hbs_rotated eor, r\i, r6, r\i, .Lowed
        .endif
      .else
        .if !\spilled
          hbs_rotated eor, r\i, \theta, r\i, .Lowed
        .endif
      .endif
    .endif
    .set .Lplace, .Lplace + 1
  .endr
.endm

@ Chi for word i of a plane, from words j and k, left waiting in r6.
.macro hbs_chi i, j, k, to, y, half
  hbs_flush \to
  hbs_rotated bic, r6, r\k, r\j, .Lowed\j-.Lowed\k
  hbs_rotated eor, r6, r\i, r6, .Lowed\k-.Lowed\i
  .set .Lwaiting, 4 * .Lhalves * (\i - 1 + 5 * \y) + 4 * \half
.endm

.macro hbs_half_plane from, to, y, half
  .irp i, 1, 2, 3, 4, 5
    hbs_source \i, \y, \half
    ldr.w r\i, [\from, #4 * .Lhalves * (.Lx + 5 * (\i - 1)) + 4 * .Lhalf]
  .endr
  hbs_flush \to
  .irp spilled, 0, 1
    .irp i, 1, 2, 3, 4, 5
      hbs_source \i, \y, \half
      .if .Lhalves == 2
        hbs_add_theta \i, \spilled, r6, r12, r6, r10, lr, r8, r11, r6, r9, r7
      .else
        hbs_add_theta \i, \spilled, r12, lr, r8, r9, r10
      .endif
    .endr
  .endr
  hbs_chi 2, 3, 4, \to, \y, \half
  hbs_chi 3, 4, 5, \to, \y, \half
  hbs_chi 4, 5, 1, \to, \y, \half
  hbs_chi 5, 1, 2, \to, \y, \half
  .if \y == 0
    ldr.w r4, [sp, #.Lframe]
    hbs_flush \to
  .endif
  hbs_chi 1, 2, 3, \to, \y, \half
  .if \y == 0
    ldr.w r5, [r4, #4 * \half + .Lconstant]
    eor.w r6, r6, r5
  .endif
.endm

.macro hbs_keccak_round halves, from, to, second
  .set .Lconstant, 4 * \halves * \second
  hbs_theta_\halves \from
  .irp y, 4, 3, 2, 1, 0
    hbs_half_plane \from, \to, \y, 0
    .if \halves == 2
      hbs_half_plane \from, \to, \y, 1
    .endif
  .endr
.endm

@ A whole function of (state, round constants, their end).
.macro hbs_keccak halves
  .set .Lhalves, \halves
  .set .Lframe, 112 * \halves - 12
  .set .Lwaiting, -1
  push  {r1, r2, r4-r11, lr}
  sub   sp, #.Lframe
  .balign 4
1:
  hbs_keccak_round \halves, r0, sp, 0
  hbs_keccak_round \halves, sp, r0, 1
  ldr.w r5, [sp, #.Lframe + 4]
  hbs_flush r0
  add.w r4, r4, #8 * \halves
  str.w r4, [sp, #.Lframe]
  cmp.w r4, r5
  bne.w 1b
  add   sp, #.Lframe + 8
  pop   {r4-r11, pc}
.endm

.endif
)"
