// Gimli in Thumb-2. The state stays in r0 to r11, and a swap only changes the names of r0 to r3.
#pragma once

#include <array>
#include <cstdint>

#include "hbs/base/attributes.hpp"

namespace hbs::inline HBS_ISA::detail::thumb2 {

// NOLINTNEXTLINE(misc-unused-parameters,readability-named-parameter): only the assembly uses it
HBS_NAKED void gimli(std::array<std::uint32_t, 12>& /*state*/) {
  __asm__(R"(
@ `constant` is that of the round before, if it had one. It goes in with the rotation of x.
.macro hbs_gimli_column x, y, z, constant=0
  .if \constant
    movw r12, #((\constant) >> 8) & 0xFFFF
    movt r12, #((\constant) >> 24) & 0xFF | ((\constant) & 0xFF) << 8
    eor  \x, r12, \x, ror #8
  .else
    ror  \x, \x, #8
  .endif
  and   r12, \z, \y, ror #23
  eor   r12, \x, r12, lsl #2
  orr   lr, \x, \z
  eor   lr, \x, lr, lsl #1
  and   \x, \x, \y, ror #23
  eor   \x, \z, \x, lsl #3
  eor   \x, \x, \y, ror #23
  eor   \y, lr, \y, ror #23
  eor   \z, r12, \z, lsl #1
.endm

.macro hbs_gimli_round a, b, c, d, constant=0
  hbs_gimli_column \a, r4, r8, \constant
  hbs_gimli_column \b, r5, r9
  hbs_gimli_column \c, r6, r10
  hbs_gimli_column \d, r7, r11
.endm

@ Rounds r to r - 3, after which the first row is in the order d, c, b, a.
.macro hbs_gimli_four r, a, b, c, d
  hbs_gimli_round \a, \b, \c, \d
  hbs_gimli_round \b, \a, \d, \c, 0x9E377900+\r
  hbs_gimli_round \b, \a, \d, \c
  hbs_gimli_round \d, \c, \b, \a
.endm

  push  {r0, r4-r11, lr}
  ldm   r0, {r0-r11}
  .irp  r, 24, 16, 8
    hbs_gimli_four \r, r0, r1, r2, r3
    hbs_gimli_four \r-4, r3, r2, r1, r0
  .endr
  ldr   r12, [sp], #4
  stm   r12, {r0-r11}
  pop   {r4-r11, pc}

.purgem hbs_gimli_column
.purgem hbs_gimli_round
.purgem hbs_gimli_four
)");
}

}  // namespace hbs::inline HBS_ISA::detail::thumb2
