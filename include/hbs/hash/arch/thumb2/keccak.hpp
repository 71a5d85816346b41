// Keccak-f[1600] and Keccak-p[800] in Thumb-2.
//
// A 64-bit lane is kept as its even bits and its odd bits, so that rotating it is rotating two
// words. And rho is never carried out: each word is stored as chi found it, and whoever reads it
// next applies the rotation that is owed, in the barrel shifter, for nothing.
#pragma once

#include <bit>

#include "hbs/hash/keccak_rounds.hpp"

namespace hbs::inline HBS_ISA::detail::thumb2 {

/// Exchanges one bit of a bit's place in its word with the choice between the words. Doing so for
/// all five, from the highest, leaves the even bits in `low` and the odd bits in `high`.
HBS_INLINE constexpr void exchange(std::uint32_t& low, std::uint32_t& high, std::size_t bit) {
  const unsigned distance = 1U << bit;
  const std::uint32_t mask = ~std::uint32_t{0} / ((std::uint32_t{1} << distance) + 1);
  const std::uint32_t differing = (high ^ low >> distance) & mask;
  high ^= differing;
  low ^= differing << distance;
}

/// Rho's offset for the lane that pi moves to each place.
inline constexpr auto keccak_moved_offsets = [] {
  std::array<std::uint8_t, 25> moved{};
  for (std::size_t lane = 0; lane < 25; ++lane) moved[lane] = keccak_offsets[keccak_sources[lane]];
  return moved;
}();

/// How far to the left a lane's even (0) or odd (1) word has yet to be rotated.
constexpr int owed(std::size_t lane, int half) {
  return (keccak_moved_offsets[lane] + 1 - half) / 2;
}

HBS_INLINE constexpr std::uint64_t unzip(std::uint64_t value) {
  auto low = static_cast<std::uint32_t>(value);
  auto high = static_cast<std::uint32_t>(value >> 32U);
  repeat<5>([&](std::size_t i) HBS_INLINE_LAMBDA { exchange(low, high, 4 - i); });
  return low | std::uint64_t{high} << 32U;
}

HBS_NOINLINE constexpr std::uint64_t unzip_outlined(std::uint64_t value) { return unzip(value); }

HBS_NOINLINE constexpr std::uint64_t zip(std::uint32_t even, std::uint32_t odd) {
  repeat<5>([&](std::size_t i) HBS_INLINE_LAMBDA { exchange(even, odd, i); });
  return even | std::uint64_t{odd} << 32U;
}

/// A lane as the kernel keeps it. Padding and domain words are constants, and cost nothing.
HBS_INLINE constexpr std::uint64_t encode_lane(std::size_t lane, std::uint64_t value) {
  const std::uint64_t halves =
      __builtin_constant_p(value) != 0 ? unzip(value) : unzip_outlined(value);
  return std::rotr(static_cast<std::uint32_t>(halves), owed(lane, 0)) |
         std::uint64_t{std::rotr(static_cast<std::uint32_t>(halves >> 32U), owed(lane, 1))} << 32U;
}

HBS_INLINE constexpr std::uint64_t decode_lane(std::size_t lane, std::uint64_t kept) {
  return zip(std::rotl(static_cast<std::uint32_t>(kept), owed(lane, 0)),
             std::rotl(static_cast<std::uint32_t>(kept >> 32U), owed(lane, 1)));
}

inline constexpr auto encoded_round_constants = [] {
  std::array<std::uint64_t, 24> encoded = keccak_round_constants;
  for (std::uint64_t& constant : encoded) constant = encode_lane(0, constant);
  return encoded;
}();

// Only the assembly uses the parameters. Each function has the macros, since LTO may separate them.
// NOLINTBEGIN(misc-unused-parameters,readability-named-parameter,readability-duplicate-include)
HBS_NAKED void keccak_rounds(std::array<std::uint64_t, 25>& /*state*/,
                             const std::uint64_t* /*constants*/, const std::uint64_t* /*end*/) {
  __asm__(
#include "hbs/hash/arch/thumb2/keccak.inc"
      "hbs_keccak 2");
}

HBS_NAKED void keccak_rounds(std::array<std::uint32_t, 25>& /*state*/,
                             const std::uint32_t* /*constants*/, const std::uint32_t* /*end*/) {
  __asm__(
#include "hbs/hash/arch/thumb2/keccak.inc"
      "hbs_keccak 1");
}
// NOLINTEND(misc-unused-parameters,readability-named-parameter,readability-duplicate-include)

struct keccak_core {
  static constexpr bool fast = true;

  HBS_INLINE static std::uint64_t encode(std::size_t lane, std::uint64_t value) {
    return encode_lane(lane, value);
  }
  HBS_INLINE static std::uint64_t decode(std::size_t lane, std::uint64_t kept) {
    return decode_lane(lane, kept);
  }

  HBS_INLINE static void permute(std::array<std::uint64_t, 25>& state) {
    keccak_rounds(state, encoded_round_constants.data(), encoded_round_constants.data() + 24);
  }
};

inline constexpr auto narrow_round_constants = [] {
  std::array<std::uint32_t, 22> narrow{};
  for (std::size_t i = 0; i < narrow.size(); ++i)
    narrow[i] = static_cast<std::uint32_t>(keccak_round_constants[i]);
  return narrow;
}();

template <std::size_t Rounds>
struct keccak_p800_core {
  static constexpr bool fast = true;

  HBS_INLINE static std::uint32_t encode(std::size_t lane, std::uint32_t value) {
    return rotate_right(value, keccak_moved_offsets[lane]);
  }
  HBS_INLINE static std::uint32_t decode(std::size_t lane, std::uint32_t kept) {
    return rotate_right(kept, -unsigned{keccak_moved_offsets[lane]});
  }

  HBS_INLINE static void permute(std::array<std::uint32_t, 25>& state) {
    const std::uint32_t* const end = narrow_round_constants.data() + narrow_round_constants.size();
    keccak_rounds(state, end - Rounds, end);
  }
};

}  // namespace hbs::inline HBS_ISA::detail::thumb2
