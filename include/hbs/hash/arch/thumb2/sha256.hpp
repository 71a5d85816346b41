// SHA-256 in Thumb-2: the block, fast and small, and the forms of it that chains need.
//
// Naked functions, so that they are the same at any -O level and under LTO. They use no
// floating-point register. They save r9, but keep data in it while they run.
#pragma once

#include "hbs/hash/sha2_rounds.hpp"

namespace hbs::inline HBS_ISA::detail::thumb2 {

using sha256_state = std::array<std::uint32_t, 8>;
using sha256_block = std::array<std::uint32_t, 16>;

/// One object, so that one register finds both.
struct sha256_constants {
  std::array<std::uint32_t, 64> k;
  sha256_state initial;
};

inline constexpr sha256_constants constants{sha256_spec::k, sha256_spec::initial};

// Only the assembly uses the parameters. Each function has the macros, since LTO may separate them.
// NOLINTBEGIN(misc-unused-parameters,readability-named-parameter,readability-duplicate-include)

/// Unrolled. The block may have any alignment.
HBS_NAKED void compress_fast(const std::uint8_t* /*block*/, sha256_state& /*state*/,
                             const sha256_constants& = constants) {
  __asm__(
#include "hbs/hash/arch/thumb2/sha256.inc"
      R"(
  push  {r1, r4-r11, lr}
  sub   sp, #64
  mov   r3, r2
  ldm   r1, {r4-r11}
  hbs_block 2
  hbs_rounds 0, 64
  add   sp, #64
  hbs_add_to_state
  pop   {r1, r4-r11, pc}
)");
}

/// Loops of eight rounds and of one word of the schedule. Each new word is stored twice, sixteen
/// words apart, so that no index wraps.
HBS_NAKED void compress_small(const std::uint8_t* /*block*/, sha256_state& /*state*/,
                              const sha256_constants& = constants) {
  __asm__(
#include "hbs/hash/arch/thumb2/sha256.inc"
      R"(
  mov   r3, r2
  add   r2, #256
  push  {r1, r2, r4-r11, lr}
  sub   sp, #128
  ldm   r1, {r4-r11}
  eor   r12, r5, r6
  movs  r2, #60
1:
  ldr   r1, [r0, r2]
  rev   r1, r1
  str   r1, [sp, r2]
  subs  r2, #4
  bpl   1b
  b     3f
2:
  ldm   r0!, {r1}
  ldr   r2, [r0, #32]
  add   r1, r2
  ldr   r2, [r0]
  hbs_sigma lr, r2, 7, 18, 3
  add   r1, lr
  ldr   r2, [r0, #52]
  hbs_sigma lr, r2, 17, 19, 10
  add   r1, lr
  add   r2, sp, #64
  str   r1, [r0, #60]
  str   r1, [r0, #-4]
  cmp   r0, r2
  bne   2b
3:
  add   r2, sp, #64
  mov   r0, sp
  hbs_round_loop 1, r0
  ldr   r1, [sp, #132]
  mov   r0, sp
  cmp   r3, r1
  bne   2b
  add   sp, #128
  hbs_add_to_state
  pop   {r1, r2, r4-r11, pc}
)");
}

/// For a block that is always the same: `sums` is each round's constant plus its word.
HBS_NAKED void compress_constant(sha256_state& /*state*/,
                                 const std::array<std::uint32_t, 64>& /*sums*/) {
  __asm__(
#include "hbs/hash/arch/thumb2/sha256.inc"
      R"(
  push  {r0, r4-r11, lr}
  mov   r3, r1
  add   r2, r1, #256
  ldm   r0, {r4-r11}
  eor   r12, r5, r6
  hbs_round_loop 0, r3
  hbs_add_to_state
  pop   {r0, r4-r11, pc}
)");
}

// Each of the next five takes a block of words, skips its first rounds, and leaves out the work of
// the words that are zero; see hbs_compress_words.

/// Eight words and padding, from round 6: XMSS's PRF at n = 32, of which only the step and the
/// keyAndMask change.
HBS_NAKED void compress_half_from_6(const std::uint32_t* /*block*/, const sha256_state& /*after*/,
                                    std::uint32_t* /*out*/, const sha256_constants&,
                                    const sha256_state& /*before*/) {
  __asm__(
#include "hbs/hash/arch/thumb2/sha256.inc"
      "hbs_compress_words 6, 0x7E00");
}

/// Eight words and padding: the second block of F at n = 32.
HBS_NAKED void compress_half(const std::uint32_t* /*block*/, const sha256_state& /*after*/,
                             std::uint32_t* /*out*/, const sha256_constants&,
                             const sha256_state& /*before*/) {
  __asm__(
#include "hbs/hash/arch/thumb2/sha256.inc"
      "hbs_compress_words 0, 0x7E00");
}

/// Eight zeros and eight words, from round 8: the first block of F at n = 32.
HBS_NAKED void compress_after_zeros(const std::uint32_t* /*block*/, const sha256_state& /*after*/,
                                    std::uint32_t* /*out*/, const sha256_constants&,
                                    const sha256_state& /*before*/) {
  __asm__(
#include "hbs/hash/arch/thumb2/sha256.inc"
      "hbs_compress_words 8, 0x00FF");
}

/// From round 13: the first block of the PRF at n = 24.
HBS_NAKED void compress_from_13(const std::uint32_t* /*block*/, const sha256_state& /*after*/,
                                std::uint32_t* /*out*/, const sha256_constants&,
                                const sha256_state& /*before*/) {
  __asm__(
#include "hbs/hash/arch/thumb2/sha256.inc"
      "hbs_compress_words 13, 0");
}

/// A zero, twelve words and padding, from round 1: F at n = 24.
HBS_NAKED void compress_after_zero(const std::uint32_t* /*block*/, const sha256_state& /*after*/,
                                   std::uint32_t* /*out*/, const sha256_constants&,
                                   const sha256_state& /*before*/) {
  __asm__(
#include "hbs/hash/arch/thumb2/sha256.inc"
      "hbs_compress_words 1, 0x4001");
}

// LMS chains, in words throughout; see hbs_lms_chain.

HBS_NAKED void lms_chain_32(std::uint8_t* /*value*/, const std::uint8_t* /*id*/,
                            std::uint32_t /*q*/, const sha256_constants&, std::uint32_t /*steps*/) {
  __asm__(
#include "hbs/hash/arch/thumb2/sha256.inc"
      "hbs_lms_chain 8, 0x4000, r4, r5, r6, r7, r8, r9, r10, r11");
}

HBS_NAKED void lms_chain_24(std::uint8_t* /*value*/, const std::uint8_t* /*id*/,
                            std::uint32_t /*q*/, const sha256_constants&, std::uint32_t /*steps*/) {
  __asm__(
#include "hbs/hash/arch/thumb2/sha256.inc"
      "hbs_lms_chain 6, 0x7000, r4, r5, r6, r7, r8, r9");
}

// NOLINTEND(misc-unused-parameters,readability-named-parameter,readability-duplicate-include)

}  // namespace hbs::inline HBS_ISA::detail::thumb2
