// SHA-256 on the AArch64 SHA-2 instructions: one stream of bytes, or four transposed lanes.
#pragma once

#include "hbs/base/bytes.hpp"
#include "hbs/hash/arch/cpu.hpp"
#include "hbs/hash/arch/quad.hpp"
#include "hbs/hash/sha2_rounds.hpp"

namespace hbs::inline HBS_ISA::detail {

// The instructions are written as assembly: the functions of <arm_neon.h> that stand for them
// cannot be called from code that has no target of its own.

/// One hash in progress, and its message schedule.
struct arm_sha2_stream {
  quad abcd, efgh;
  std::array<quad, 4> w;

  /// Rounds 4i to 4i + 3.
  HBS_INLINE void four_rounds(std::size_t i) {
    quad& now = w[i % 4];
    if (i >= 4) {
      __asm__("sha256su0 %0.4s, %1.4s" : "+w"(now.v) : "w"(w[(i + 1) % 4].v));
      __asm__("sha256su1 %0.4s, %1.4s, %2.4s"
              : "+w"(now.v)
              : "w"(w[(i + 2) % 4].v), "w"(w[(i + 3) % 4].v));
    }
    const quad sum = now + load_quad(&sha256_spec::k[4 * i]);
    // Each instruction runs the same rounds from the same state, and keeps half of the result.
    const quad abcd_before = abcd;
    __asm__("sha256h %q0, %q1, %2.4s" : "+w"(abcd.v) : "w"(efgh.v), "w"(sum.v));
    __asm__("sha256h2 %q0, %q1, %2.4s" : "+w"(efgh.v) : "w"(abcd_before.v), "w"(sum.v));
  }
};

template <class = void>
HBS_ARM_SHA2 HBS_NOINLINE void arm_sha2_blocks(std::array<std::uint32_t, 8>& state,
                                               const std::uint8_t* blocks, std::size_t count) {
  arm_sha2_stream s{load_quad(state.data()), load_quad(&state[4]), {}};
  for (; count > 0; --count, blocks += 64) {
    const quad abcd = s.abcd;
    const quad efgh = s.efgh;
    repeat<4>([&](std::size_t i) HBS_INLINE_LAMBDA {
      __asm__("rev32 %0.16b, %1.16b" : "=w"(s.w[i].v) : "w"(load_quad(blocks + 16 * i).v));
    });
    repeat<16>([&](std::size_t i) HBS_INLINE_LAMBDA { s.four_rounds(i); });
    s.abcd = s.abcd + abcd;
    s.efgh = s.efgh + efgh;
  }
  const std::array out{s.abcd, s.efgh};
  std::memcpy(state.data(), out.data(), sizeof out);
}

/// Four interleaved streams, which take 24 of the 32 vector registers.
struct arm_sha2_rounds {
  template <class Spec>
  HBS_INLINE static void compress(std::array<quad, 8>& h, std::array<quad, 16>& block) {
    std::array<arm_sha2_stream, 4> s;
    const auto abcd = transpose(h[0], h[1], h[2], h[3]);
    const auto efgh = transpose(h[4], h[5], h[6], h[7]);
    repeat<4>([&](std::size_t i) HBS_INLINE_LAMBDA {
      s[i].abcd = abcd[i];
      s[i].efgh = efgh[i];
    });
    const std::array<quad, 8> sum = rounds_from<0>(s, block);
    repeat<8>([&](std::size_t i) HBS_INLINE_LAMBDA { h[i] = h[i] + sum[i]; });
  }

  template <class Head, std::size_t Words>
  HBS_INLINE static void resume(const Head& head, const std::array<quad, 16>& block,
                                std::array<quad, Words>& out) {
    std::array<arm_sha2_stream, 4> s;
    repeat<4>([&](std::size_t i) HBS_INLINE_LAMBDA {
      s[i].abcd = load_quad(&head.v[Head::rounds % 8]);
      s[i].efgh = load_quad(&head.v[4 - Head::rounds % 8]);
    });
    const std::array<quad, 8> sum = rounds_from<Head::rounds>(s, block);
    repeat<Words>([&](std::size_t i) HBS_INLINE_LAMBDA { out[i] = sum[i] + head.start[i]; });
  }

  template <std::size_t First>
  HBS_INLINE static std::array<quad, 8> rounds_from(std::array<arm_sha2_stream, 4>& s,
                                                    const std::array<quad, 16>& block) {
    repeat<4>([&](std::size_t i) HBS_INLINE_LAMBDA {
      const auto w = transpose(block[4 * i], block[4 * i + 1], block[4 * i + 2], block[4 * i + 3]);
      repeat<4>([&](std::size_t lane) HBS_INLINE_LAMBDA { s[lane].w[i] = w[lane]; });
    });
    repeat<16 - First / 4>([&](std::size_t i) HBS_INLINE_LAMBDA {
      repeat<4>([&](std::size_t lane) HBS_INLINE_LAMBDA { s[lane].four_rounds(First / 4 + i); });
    });
    const auto first = transpose(s[0].abcd, s[1].abcd, s[2].abcd, s[3].abcd);
    const auto second = transpose(s[0].efgh, s[1].efgh, s[2].efgh, s[3].efgh);
    return {first[0], first[1], first[2], first[3], second[0], second[1], second[2], second[3]};
  }
};

}  // namespace hbs::inline HBS_ISA::detail
