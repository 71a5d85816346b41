// The SHA-256 and SHA-512 compression functions on one or two AVX-512 registers of lanes.
//
// In assembly, because compilers regroup the additions and miss some of the ternary logic, which
// costs from a tenth to half of the speed; and because it compiles in no time.
#pragma once

#include "hbs/hash/arch/sha2_lanes.hpp"
#include "hbs/hash/arch/x86/targets.hpp"

namespace hbs::inline HBS_ISA::detail {

struct avx512_rounds {
  template <class Spec, class V>
  HBS_INLINE static void compress(std::array<V, 8>& state, std::array<V, 16>& block) {
    rounds<Spec>(0, &state, nullptr, block, state);
  }

  template <class Head, class V, std::size_t Words>
  HBS_INLINE static void resume(const Head& head, std::array<V, 16>& block,
                                std::array<V, Words>& out) {
    head.advance(block);
    rounds<sha256_spec>(Head::rounds, &head.v, &head.start, block, out);
  }

  /// If `first` is 0, `from` is the state of all lanes. If it is 4 or 8, the block starts with a
  /// head of that many rounds, and `from` and `start` are that head's `v` and `start`. An XMSS
  /// step needs all three cases, and three copies would not fit in the instruction cache. So the
  /// case is chosen at run time.
  ///
  /// The first group's variables are zmm0 to zmm7, and the second's zmm10 to zmm17: the macros' `g`
  /// is the digit in front. The schedule stays in `block`.
  template <class Spec, class V, std::size_t Words>
  HBS_AVX512 HBS_NOINLINE static void rounds(std::size_t first, const void* from, const void* start,
                                             std::array<V, 16>& block, std::array<V, Words>& out) {
    const auto* constants = Spec::k.data();
    constexpr bool wide = sizeof(*constants) == 8;
    __asm__ volatile(R"(
# Puts two rotations of x in p and q. `last` puts a third rotation, or a shift, in `to`. The amounts
# are SHA-256's, and then SHA-512's. hbs_join then makes a sigma of the three.
.macro hbs_spread t, p, q, to, x, last, r0, r1, r2, w0, w1, w2
  vpror\t $(\r0+%c[wide]*(\w0-\r0)), %%zmm\x, %%zmm\p
  vpror\t $(\r1+%c[wide]*(\w1-\r1)), %%zmm\x, %%zmm\q
  \last\t $(\r2+%c[wide]*(\w2-\r2)), %%zmm\x, %%zmm\to
.endm

.macro hbs_join p, q, to
  vpternlogd $0x96, %%zmm\p, %%zmm\q, %%zmm\to
.endm

# These three, in turn, replace word i by word i + 16. Word i must be in zmm20 for the last.
.macro hbs_begin_word t, i, at
  vmovdqa64 \at+((\i+1)&15)*%c[stride](%%rsi), %%zmm26
  hbs_spread \t, 30, 31, 26, 26, vpsrl, 7, 18, 3, 1, 8, 7
.endm

.macro hbs_continue_word t, i, at
  hbs_join 30, 31, 26
  vmovdqa64 \at+((\i+14)&15)*%c[stride](%%rsi), %%zmm27
  hbs_spread \t, 30, 31, 27, 27, vpsrl, 17, 19, 10, 19, 61, 6
.endm

.macro hbs_end_word t, i, at
  vpadd\t   \at+((\i+9)&15)*%c[stride](%%rsi), %%zmm20, %%zmm20
  vpadd\t   %%zmm26, %%zmm20, %%zmm20
  hbs_join 30, 31, 27
  vpadd\t   %%zmm27, %%zmm20, %%zmm20
  vmovdqa64 %%zmm20, \at+(\i)*%c[stride](%%rsi)
.endm

# Only half of the vector units can rotate, so the rotations start well before they are needed.
.macro hbs_round t, schedule, i, g, at, a, b, c, d, e, f, gg, h
  .if \schedule
    hbs_begin_word \t, \i, \at
  .endif
  hbs_spread \t, 8, 9, 23, \g\e, vpror, 6, 11, 25, 14, 18, 41
  hbs_spread \t, 18, 19, 24, \g\a, vpror, 2, 13, 22, 28, 34, 39
  vmovdqa64  \at+(\i)*%c[stride](%%rsi), %%zmm20
  vpadd\t    %%zmm20, %%zmm29, %%zmm21
  vmovdqa64  %%zmm\g\gg, %%zmm22
  vpternlogd $0xB8, %%zmm\g\f, %%zmm\g\e, %%zmm22  # Ch
  vpadd\t    %%zmm21, %%zmm\g\h, %%zmm\g\h
  hbs_join 8, 9, 23
  .if \schedule
    hbs_continue_word \t, \i, \at
  .endif
  .if %c[stride] == 64
    # Alone, a group waits for its own results: two more additions take one out of that wait.
    vpadd\t  %%zmm\g\h, %%zmm\g\d, %%zmm\g\d
    vpadd\t  %%zmm22, %%zmm\g\d, %%zmm\g\d
    vpadd\t  %%zmm23, %%zmm\g\d, %%zmm\g\d
  .endif
  vpadd\t    %%zmm22, %%zmm\g\h, %%zmm\g\h
  hbs_join 18, 19, 24
  vpadd\t    %%zmm23, %%zmm\g\h, %%zmm\g\h
  vmovdqa64  %%zmm\g\c, %%zmm25
  vpternlogd $0xE8, %%zmm\g\b, %%zmm\g\a, %%zmm25  # Maj
  vpadd\t    %%zmm25, %%zmm24, %%zmm24
  .if %c[stride] == 128
    vpadd\t  %%zmm\g\h, %%zmm\g\d, %%zmm\g\d
  .endif
  vpadd\t    %%zmm24, %%zmm\g\h, %%zmm\g\h
  .if \schedule
    hbs_end_word \t, \i, \at
  .endif
.endm

# Round i in each group, and then the rest of the eight with the names moved on.
.macro hbs_eight t, schedule, i, a, b, c, d, e, f, g, h
  .if \schedule && (\i) == 4
4:
  .elseif \schedule && (\i) == 8
8:
  .endif
  vpbroadcast\t (\i)*(4<<%c[wide])(%%rdx), %%zmm29
  hbs_round \t, \schedule, \i, , 0, \a, \b, \c, \d, \e, \f, \g, \h
  .if %c[stride] == 128
    hbs_round \t, \schedule, \i, 1, 64, \a, \b, \c, \d, \e, \f, \g, \h
  .endif
  .if \h
    hbs_eight \t, \schedule, \i+1, \h, \a, \b, \c, \d, \e, \f, \g
  .endif
.endm

.macro hbs_load t, resumed, r, g, at
  .if \resumed
    vpbroadcastd \r*4(%%rdi), %%zmm\g\r
  .else
    vmovdqa64 \at+\r*%c[stride](%%rdi), %%zmm\g\r
  .endif
.endm

.macro hbs_store t, resumed, r, g, at
  .if \r < %c[words]
    .if \resumed
      vpbroadcastd \r*4(%%rbx), %%zmm29
    .else
      vmovdqa64 \at+\r*%c[stride](%%rdi), %%zmm29
    .endif
    vpadd\t   %%zmm29, %%zmm\g\r, %%zmm\g\r
    vmovdqa64 %%zmm\g\r, \at+\r*%c[stride](%%rcx)
  .endif
.endm

.macro hbs_each_variable action, t, resumed
  .irp r, 0, 1, 2, 3, 4, 5, 6, 7
    \action \t, \resumed, \r, , 0
    .if %c[stride] == 128
      \action \t, \resumed, \r, 1, 64
    .endif
  .endr
.endm

.macro hbs_compress t
  mov $(3+%c[wide]), %%eax
  test %[first], %[first]
  jz 2f
  hbs_each_variable hbs_load, \t, 1
  cmp $4, %[first]
  je 4f
  jmp 8f
2:
  hbs_each_variable hbs_load, \t, 0
3:
  hbs_eight \t, 1, 0, 0, 1, 2, 3, 4, 5, 6, 7
  hbs_eight \t, 1, 8, 0, 1, 2, 3, 4, 5, 6, 7
  add $(64<<%c[wide]), %%rdx
  dec %%eax
  jnz 3b
  hbs_eight \t, 0, 0, 0, 1, 2, 3, 4, 5, 6, 7
  hbs_eight \t, 0, 8, 0, 1, 2, 3, 4, 5, 6, 7
  test %[first], %[first]
  jz 5f
  hbs_each_variable hbs_store, \t, 1
  jmp 6f
5:
  hbs_each_variable hbs_store, \t, 0
6:
.endm

  .if %c[wide]
    hbs_compress q
  .else
    hbs_compress d
  .endif
  vzeroupper
.purgem hbs_spread
.purgem hbs_join
.purgem hbs_begin_word
.purgem hbs_continue_word
.purgem hbs_end_word
.purgem hbs_round
.purgem hbs_eight
.purgem hbs_load
.purgem hbs_store
.purgem hbs_each_variable
.purgem hbs_compress
)"
                     : "+&d"(constants)
                     : "D"(from), "S"(&block), "c"(&out), "b"(start), [first] "r"(first),
                       [words] "i"(Words), [stride] "i"(sizeof(V)), [wide] "i"(wide ? 1 : 0)
                     : "rax", "cc", "memory", HBS_EVERY_ZMM);
  }
};

}  // namespace hbs::inline HBS_ISA::detail
