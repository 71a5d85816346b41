// SHA-256 on the x86 SHA extensions: one stream of bytes, or a block in each of four streams.
#pragma once

#include "hbs/base/bytes.hpp"
#include "hbs/hash/arch/cpu.hpp"
#include "hbs/hash/arch/quad.hpp"
#include "hbs/hash/sha2_rounds.hpp"

namespace hbs::inline HBS_ISA::detail {

// The instructions are written as assembly: <immintrin.h> alone takes longer to compile than the
// rest of a verifier, and its functions cannot be called from code that has no target of its own.

/// Each byte of the result is the byte of `from` that `order` names, or zero for 0x80.
HBS_INLINE quad pick_bytes(const quad& from, const quad& order) {
  quad picked = from;
  __asm__("pshufb %1, %0" : "+x"(picked.v) : "xm"(order.v));
  return picked;
}

HBS_INLINE quad swap_bytes(const quad& words) {
  return pick_bytes(words, quad{{0x00010203, 0x04050607, 0x08090A0B, 0x0C0D0E0F}});
}

/// The working variables of one hash, in the order that the instructions want.
struct sha_ni_state {
  quad feba, hgdc;

  HBS_INLINE static sha_ni_state of(const quad& abcd, const quad& efgh) {
    return {pick<5, 4, 1, 0>(abcd, efgh), pick<7, 6, 3, 2>(abcd, efgh)};
  }

  HBS_INLINE static sha_ni_state of(const std::array<std::uint32_t, 8>& words) {
    return of(load_quad(words.data()), load_quad(&words[4]));
  }

  /// A to D, and E to H.
  [[nodiscard]] HBS_INLINE std::array<quad, 2> in_order() const {
    return {pick<3, 2, 7, 6>(feba, hgdc), pick<1, 0, 5, 4>(feba, hgdc)};
  }

  HBS_INLINE sha_ni_state operator+(const sha_ni_state& other) const {
    return {feba + other.feba, hgdc + other.hgdc};
  }

  /// Rounds 4i to 4i + 3. The compiler folds what it can of constant `words`.
  HBS_INLINE void four_rounds(std::size_t i, const quad& words) {
    const quad sum = words + load_quad(&sha256_spec::k[4 * i]);
    const quad upper = pick<2, 3, 2, 3>(sum, sum);
    __asm__("sha256rnds2 %2, %1, %0" : "+x"(hgdc.v) : "x"(feba.v), "Yz"(sum.v));
    __asm__("sha256rnds2 %2, %1, %0" : "+x"(feba.v) : "x"(hgdc.v), "Yz"(upper.v));
  }
};

/// One block of one stream. `w` is used up.
HBS_INLINE sha_ni_state sha_ni_compress(const sha_ni_state& before, std::array<quad, 4>& w) {
  sha_ni_state s = before;
  repeat<16>([&](std::size_t i) HBS_INLINE_LAMBDA {
    quad& now = w[i % 4];
    if (i >= 4) {
      __asm__("sha256msg1 %1, %0" : "+x"(now.v) : "x"(w[(i + 1) % 4].v));
      now = now + pick<1, 2, 3, 4>(w[(i + 2) % 4], w[(i + 3) % 4]);
      __asm__("sha256msg2 %1, %0" : "+x"(now.v) : "x"(w[(i + 3) % 4].v));
    }
    s.four_rounds(i, now);
  });
  return s + before;
}

template <class = void>
HBS_SHA_NI HBS_NOINLINE void sha_ni_blocks(std::array<std::uint32_t, 8>& state,
                                           const std::uint8_t* blocks, std::size_t count) {
  sha_ni_state s = sha_ni_state::of(state);
  for (; count > 0; --count, blocks += 64) {
    std::array<quad, 4> w;
    repeat<4>([&](std::size_t i)
                  HBS_INLINE_LAMBDA { w[i] = swap_bytes(load_quad(blocks + 16 * i)); });
    s = sha_ni_compress(s, w);
  }
  const std::array out = s.in_order();
  std::memcpy(state.data(), out.data(), sizeof out);
}

/// A quad of each of four streams.
using quad_row = std::array<quad, 4>;

/// Rounds 4 * `First` to 63 of four streams, which hide each other's latency. `block[i]` has words
/// 4i to 4i + 3 of each.
///
/// The states and the newest quad of each schedule fill the registers, and the older quads wait in
/// the cache. That is a fifth faster than what a compiler makes of it, or than fewer streams.
template <std::size_t First>
HBS_INLINE void sha_ni_four_streams(std::array<sha_ni_state, 4>& s,
                                    const std::array<quad_row, 4>& block) {
  std::array<quad_row, 4> w;
  repeat<16>([&](std::size_t at) HBS_INLINE_LAMBDA {
    w[at / 4][at % 4] = block[at / 4][at % 4];
    if (at / 4 >= First && at / 4 < 3) s[at % 4].four_rounds(at / 4, block[at / 4][at % 4]);
  });
  quad_row newest = block[3];
  // clang-format off
  __asm__(R"(
# Rounds 4i to 4i + 3 of one stream, whose constants are in xmm13, and its next four words.
# This order was the fastest of 300 on a Zen 4.
.macro hbs_four i, schedule, lane, feba, hgdc, newest
  .if \schedule
    movdqa     64*((\i+1)&3)+16*\lane(%[w]), %%xmm15
    movdqa     \newest, %%xmm14
    sha256msg1 64*((\i+2)&3)+16*\lane(%[w]), %%xmm15
  .endif
  movdqa       %%xmm13, %%xmm0
  paddd        \newest, %%xmm0
  sha256rnds2  \feba, \hgdc
  .if \schedule
    palignr    $4, 64*((\i+3)&3)+16*\lane(%[w]), \newest
  .endif
  pshufd       $14, %%xmm0, %%xmm0
  sha256rnds2  \hgdc, \feba
  .if \schedule
    paddd      %%xmm15, \newest
    sha256msg2 %%xmm14, \newest
    movdqa     \newest, 64*((\i+1)&3)+16*\lane(%[w])
  .endif
.endm

.macro hbs_streams i, schedule
  movdqu 16*\i(%q[k],%%rax), %%xmm13
  hbs_four \i, \schedule, 0, %[a0], %[b0], %[n0]
  hbs_four \i, \schedule, 1, %[a1], %[b1], %[n1]
  hbs_four \i, \schedule, 2, %[a2], %[b2], %[n2]
  hbs_four \i, \schedule, 3, %[a3], %[b3], %[n3]
.endm

  xor %%eax, %%eax
1:
  .irp i, 3, 4, 5, 6
    hbs_streams \i, 1
  .endr
  add $64, %%eax
  cmp $192, %%eax
  jne 1b
  hbs_streams 3, 0
.purgem hbs_four
.purgem hbs_streams
)"
          : [a0] "+x"(s[0].feba.v), [b0] "+x"(s[0].hgdc.v), [n0] "+x"(newest[0].v),
            [a1] "+x"(s[1].feba.v), [b1] "+x"(s[1].hgdc.v), [n1] "+x"(newest[1].v),
            [a2] "+x"(s[2].feba.v), [b2] "+x"(s[2].hgdc.v), [n2] "+x"(newest[2].v),
            [a3] "+x"(s[3].feba.v), [b3] "+x"(s[3].hgdc.v), [n3] "+x"(newest[3].v),
            "+m"(w)
          : [w] "r"(&w), [k] "r"(sha256_spec::k.data())
          : "rax", "xmm0", "xmm13", "xmm14", "xmm15", "cc");
  // clang-format on
}

}  // namespace hbs::inline HBS_ISA::detail
