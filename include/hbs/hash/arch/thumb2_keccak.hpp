// Keccak-f[1600] and Keccak-p[800] in Thumb-2.
//
// A 64-bit lane is kept as its even bits and its odd bits, so that rotating it is rotating two
// words. And rho is never carried out: each word is stored as chi found it, and whoever reads it
// next applies the rotation that is owed, in the barrel shifter, for nothing.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

#include "hbs/hash/keccak_rounds.hpp"

namespace hbs::detail::thumb2 {

/// Exchanges the bits under `mask` with those `distance` above them.
HBS_INLINE constexpr std::uint32_t exchange(std::uint32_t x, std::uint32_t mask,
                                            unsigned distance) {
  const std::uint32_t differing = (x ^ x >> distance) & mask;
  return x ^ differing ^ differing << distance;
}

/// The even bits to the low half, and the odd bits to the high half.
HBS_INLINE constexpr std::uint32_t unzip(std::uint32_t x) {
  x = exchange(exchange(x, 0x22222222, 1), 0x0C0C0C0C, 2);
  return exchange(exchange(x, 0x00F000F0, 4), 0x0000FF00, 8);
}

HBS_INLINE constexpr std::uint32_t zip(std::uint32_t x) {
  x = exchange(exchange(x, 0x0000FF00, 8), 0x00F000F0, 4);
  return exchange(exchange(x, 0x0C0C0C0C, 2), 0x22222222, 1);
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

/// The even bits to the low word, and the odd bits to the high word.
HBS_INLINE constexpr std::uint64_t unzip_lane(std::uint64_t value) {
  const std::uint32_t low = unzip(static_cast<std::uint32_t>(value));
  const std::uint32_t high = unzip(static_cast<std::uint32_t>(value >> 32U));
  return ((low & 0xFFFFU) | high << 16U) | std::uint64_t{low >> 16U | (high & 0xFFFF0000U)} << 32U;
}

HBS_NOINLINE constexpr std::uint64_t unzip_outlined(std::uint64_t value) {
  return unzip_lane(value);
}

HBS_NOINLINE constexpr std::uint64_t zip_lane(std::uint32_t even, std::uint32_t odd) {
  return zip((even & 0xFFFFU) | odd << 16U) | std::uint64_t{zip(even >> 16U | (odd & 0xFFFF0000U))}
                                                  << 32U;
}

/// A lane as the kernel keeps it. Padding and domain words are constants, and cost nothing.
HBS_INLINE constexpr std::uint64_t encode_lane(std::size_t lane, std::uint64_t value) {
  const std::uint64_t halves =
      __builtin_constant_p(value) ? unzip_lane(value) : unzip_outlined(value);
  return std::rotr(static_cast<std::uint32_t>(halves), owed(lane, 0)) |
         std::uint64_t{std::rotr(static_cast<std::uint32_t>(halves >> 32U), owed(lane, 1))} << 32U;
}

HBS_INLINE constexpr std::uint64_t decode_lane(std::size_t lane, std::uint64_t kept) {
  return zip_lane(std::rotl(static_cast<std::uint32_t>(kept), owed(lane, 0)),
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
#include "hbs/hash/arch/thumb2_keccak.inc"
      "hbs_keccak 2");
}

HBS_NAKED void keccak_rounds(std::array<std::uint32_t, 25>& /*state*/,
                             const std::uint32_t* /*constants*/, const std::uint32_t* /*end*/) {
  __asm__(
#include "hbs/hash/arch/thumb2_keccak.inc"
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

}  // namespace hbs::detail::thumb2
