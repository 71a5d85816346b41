// Keccak-f[1600] on one AVX-512 register of lanes, in assembly: the state just fits the registers,
// and compilers spill it.
#pragma once

#include "hbs/hash/arch/x86/targets.hpp"
#include "hbs/hash/keccak_rounds.hpp"

namespace hbs::inline HBS_ISA::detail {

struct avx512_permutation {
  /// Lane x + 5y is that zmm register, and zmm25 to zmm29 come to hold theta's effect on each
  /// column.
  template <class V>
  HBS_AVX512 static void permute(std::array<V, 25>& state) {
    const std::uint64_t* constants = keccak_round_constants.data();
    __asm__ volatile(R"(
.macro hbs_effect to, left, right
  vprolq $1, %%zmm\right, %%zmm\to
  vpxorq %%zmm\left, %%zmm\to, %%zmm\to
.endm

.macro hbs_theta lane, to
  .irp effect, 25, 26, 27, 28, 29
    .if \lane-\lane/5*5 == \effect-25
      vpxorq %%zmm\effect, %%zmm\lane, %%zmm\to
    .endif
  .endr
.endm

# Pi moves 24 lanes round one cycle, and rho rotates each on its way. Along the cycle, the offsets
# are the triangular numbers. It is walked backwards, so that each register is free when written.
.macro hbs_rho_pi t, to, from, rest:vararg
  .if \from != 31
    hbs_theta \from, \from
  .endif
  vprolq $((\t)*(\t+1)/2&63), %%zmm\from, %%zmm\to
  .ifnb \rest
    hbs_rho_pi \t-1, \from, \rest
  .endif
.endm

.macro hbs_chi a, b, c, d, e
  vmovdqa64  %%zmm\a, %%zmm30
  vmovdqa64  %%zmm\b, %%zmm31
  vpternlogq $0xD2, %%zmm\c, %%zmm\b, %%zmm\a
  vpternlogq $0xD2, %%zmm\d, %%zmm\c, %%zmm\b
  vpternlogq $0xD2, %%zmm\e, %%zmm\d, %%zmm\c
  vpternlogq $0xD2, %%zmm30, %%zmm\e, %%zmm\d
  vpternlogq $0xD2, %%zmm31, %%zmm30, %%zmm\e
.endm

.macro hbs_parity to, a, b, c, d, e
  vpxorq     %%zmm\a, %%zmm\b, %%zmm\to
  vpxorq     %%zmm\c, %%zmm\to, %%zmm\to
  vpternlogq $0x96, %%zmm\d, %%zmm\e, %%zmm\to
.endm

.macro hbs_each_lane store
  .irp i, 0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24
    .if \store
      vmovdqa64 %%zmm\i, 64*\i(%%rdi)
    .else
      vmovdqa64 64*\i(%%rdi), %%zmm\i
    .endif
  .endr
.endm

  hbs_each_lane 0
  mov $24, %%eax
1:
  hbs_parity 29, 0, 5, 10, 15, 20
  hbs_parity 30, 2, 7, 12, 17, 22
  hbs_parity 25, 1, 6, 11, 16, 21
  hbs_parity 28, 3, 8, 13, 18, 23
  hbs_parity 31, 4, 9, 14, 19, 24
  hbs_effect 26, 29, 30
  hbs_effect 27, 25, 28
  hbs_effect 29, 28, 29
  hbs_effect 28, 30, 31
  hbs_effect 25, 31, 25
  hbs_theta 0, 0
  hbs_theta 1, 31
  hbs_rho_pi 24, 1, 6, 9, 22, 14, 20, 2, 12, 13, 19, 23, 15, 4
  hbs_rho_pi 12, 4, 24, 21, 8, 16, 5, 3, 18, 17, 11, 7, 10, 31
  hbs_chi 0, 1, 2, 3, 4
  vpxorq (%%rdx)%{1to8%}, %%zmm0, %%zmm0
  hbs_chi 5, 6, 7, 8, 9
  hbs_chi 10, 11, 12, 13, 14
  hbs_chi 15, 16, 17, 18, 19
  hbs_chi 20, 21, 22, 23, 24
  add $8, %%rdx
  dec %%eax
  jnz 1b
  hbs_each_lane 1
  vzeroupper
.purgem hbs_effect
.purgem hbs_theta
.purgem hbs_rho_pi
.purgem hbs_chi
.purgem hbs_parity
.purgem hbs_each_lane
)"
                     : "+d"(constants)
                     : "D"(&state)
                     : "rax", "cc", "memory", HBS_EVERY_ZMM);
  }
};

}  // namespace hbs::inline HBS_ISA::detail
