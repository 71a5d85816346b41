// SHA-256 on the x86 SHA extensions: one stream of bytes, or four transposed lanes.
#pragma once

#include "hbs/base/bytes.hpp"
#include "hbs/hash/arch/cpu.hpp"
#include "hbs/hash/arch/quad.hpp"
#include "hbs/hash/arch/sha2_lanes.hpp"

namespace hbs::inline HBS_ISA::detail {

// The instructions are written as assembly: <immintrin.h> alone takes longer to compile than the
// rest of a verifier, and its functions cannot be called from code that has no target of its own.

/// One hash in progress, in the order that the instructions want, and its message schedule.
struct sha_ni_stream {
  quad feba, hgdc;
  std::array<quad, 4> w;

  /// Rounds 4i to 4i + 3.
  HBS_INLINE void four_rounds(std::size_t i) {
    quad& now = w[i % 4];
    if (i >= 4) {
      __asm__("sha256msg1 {%1, %0|%0, %1}" : "+x"(now.v) : "x"(w[(i + 1) % 4].v));
      now = now + pick<1, 2, 3, 4>(w[(i + 2) % 4], w[(i + 3) % 4]);
      __asm__("sha256msg2 {%1, %0|%0, %1}" : "+x"(now.v) : "x"(w[(i + 3) % 4].v));
    }
    const quad sum = now + load_quad(&sha256_spec::k[4 * i]);
    const quad upper = pick<2, 3, 2, 3>(sum, sum);
    __asm__("sha256rnds2 {%2, %1, %0|%0, %1, %2}" : "+x"(hgdc.v) : "x"(feba.v), "Yz"(sum.v));
    __asm__("sha256rnds2 {%2, %1, %0|%0, %1, %2}" : "+x"(feba.v) : "x"(hgdc.v), "Yz"(upper.v));
  }
};

template <class = void>
HBS_SHA_NI HBS_NOINLINE void sha_ni_blocks(std::array<std::uint32_t, 8>& state,
                                           const std::uint8_t* blocks, std::size_t count) {
  const quad reverse_bytes{{0x00010203, 0x04050607, 0x08090A0B, 0x0C0D0E0F}};
  const quad abcd = load_quad(state.data());
  const quad efgh = load_quad(&state[4]);
  sha_ni_stream s{pick<5, 4, 1, 0>(abcd, efgh), pick<7, 6, 3, 2>(abcd, efgh), {}};
  for (; count > 0; --count, blocks += 64) {
    const quad feba = s.feba;
    const quad hgdc = s.hgdc;
    repeat<4>([&](std::size_t i) HBS_INLINE_LAMBDA {
      s.w[i] = load_quad(blocks + 16 * i);
      __asm__("pshufb {%1, %0|%0, %1}" : "+x"(s.w[i].v) : "x"(reverse_bytes.v));
    });
    repeat<16>([&](std::size_t i) HBS_INLINE_LAMBDA { s.four_rounds(i); });
    s.feba = s.feba + feba;
    s.hgdc = s.hgdc + hgdc;
  }
  const std::array out{pick<3, 2, 7, 6>(s.feba, s.hgdc), pick<1, 0, 5, 4>(s.feba, s.hgdc)};
  std::memcpy(state.data(), out.data(), sizeof out);
}

/// Four interleaved streams hide the latency of the round instruction.
struct sha_ni_rounds {
  static constexpr bool can_resume = true;

  template <class Spec>
  HBS_INLINE static void compress(std::array<quad, 8>& h, std::array<quad, 16>& block) {
    std::array<sha_ni_stream, 4> s;
    const auto feba = transpose(h[5], h[4], h[1], h[0]);
    const auto hgdc = transpose(h[7], h[6], h[3], h[2]);
    repeat<4>([&](std::size_t i) HBS_INLINE_LAMBDA {
      s[i].feba = feba[i];
      s[i].hgdc = hgdc[i];
    });
    const std::array<quad, 8> sum = rounds_from<0>(s, block);
    repeat<8>([&](std::size_t i) HBS_INLINE_LAMBDA { h[i] = h[i] + sum[i]; });
  }

  template <std::size_t Words>
  HBS_INLINE static void resume(const sha256_head& head, const std::array<quad, 16>& block,
                                std::array<quad, Words>& out) {
    const quad efgh = load_quad(head.v.data());
    const quad abcd = load_quad(&head.v[4]);
    std::array<sha_ni_stream, 4> s;
    repeat<4>([&](std::size_t i) HBS_INLINE_LAMBDA {
      s[i].feba = pick<5, 4, 1, 0>(abcd, efgh);
      s[i].hgdc = pick<7, 6, 3, 2>(abcd, efgh);
      s[i].w[0] = load_quad(head.w.data());
    });
    const std::array<quad, 8> sum = rounds_from<4>(s, block);
    repeat<Words>([&](std::size_t i)
                      HBS_INLINE_LAMBDA { out[i] = sum[i] + sha256_spec::initial[i]; });
  }

  template <std::size_t First>
  HBS_INLINE static std::array<quad, 8> rounds_from(std::array<sha_ni_stream, 4>& s,
                                                    const std::array<quad, 16>& block) {
    repeat<16>([&](std::size_t i) HBS_INLINE_LAMBDA {
      if (4 * i < First) return;
      if (i < 4) {
        const auto w =
            transpose(block[4 * i], block[4 * i + 1], block[4 * i + 2], block[4 * i + 3]);
        repeat<4>([&](std::size_t lane) HBS_INLINE_LAMBDA { s[lane].w[i % 4] = w[lane]; });
      }
      repeat<4>([&](std::size_t lane) HBS_INLINE_LAMBDA { s[lane].four_rounds(i); });
    });
    const auto first = transpose(s[0].feba, s[1].feba, s[2].feba, s[3].feba);
    const auto second = transpose(s[0].hgdc, s[1].hgdc, s[2].hgdc, s[3].hgdc);
    return {first[3], first[2], second[3], second[2], first[1], first[0], second[1], second[0]};
  }
};

}  // namespace hbs::inline HBS_ISA::detail
