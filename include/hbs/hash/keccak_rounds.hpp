// The Keccak-p permutations (FIPS 202 section 3), over words or vectors of words.
#pragma once

#include "hbs/base/bytes.hpp"

namespace hbs::inline HBS_ISA::detail {

/// Algorithms 5 and 6.
inline constexpr auto keccak_round_constants = [] {
  std::array<std::uint64_t, 24> constants{};
  unsigned lfsr = 1;
  for (std::uint64_t& constant : constants) {
    for (unsigned j = 0; j < 7; ++j) {
      constant |= std::uint64_t{lfsr & 1U} << ((1U << j) - 1);
      lfsr = (lfsr << 1U) ^ ((lfsr >> 7U) * 0x171);
    }
  }
  return constants;
}();

/// Algorithm 2: how far rho rotates lane x + 5y to the left.
inline constexpr auto keccak_offsets = [] {
  std::array<std::uint8_t, 25> offsets{};
  for (unsigned t = 0, x = 1, y = 0; t < 24; ++t) {
    offsets[x + 5 * y] = static_cast<std::uint8_t>((t + 1) * (t + 2) / 2 % 64);
    const unsigned next_y = (2 * x + 3 * y) % 5;
    x = y;
    y = next_y;
  }
  return offsets;
}();

/// Algorithm 3: the lane that pi moves to lane x + 5y.
inline constexpr auto keccak_sources = [] {
  std::array<std::uint8_t, 25> sources{};
  for (unsigned i = 0; i < 25; ++i) {
    sources[i] = static_cast<std::uint8_t>((i % 5 + 3 * (i / 5)) % 5 + 5 * (i % 5));
  }
  return sources;
}();

template <bool Unrolled, class V, class Word>
HBS_INLINE void keccak_round(std::array<V, 25>& out, const std::array<V, 25>& a, Word constant) {
  std::array<V, 5> parity;
  std::array<V, 5> theta;
  repeat<5, Unrolled>([&](std::size_t x) HBS_INLINE_LAMBDA {
    parity[x] = a[x] ^ a[x + 5] ^ a[x + 10] ^ a[x + 15] ^ a[x + 20];
  });
  repeat<5, Unrolled>([&](std::size_t x) HBS_INLINE_LAMBDA {
    theta[x] = parity[(x + 4) % 5] ^ rotate_right(parity[(x + 1) % 5], -1U);
  });
  repeat<5, Unrolled>([&](std::size_t y) HBS_INLINE_LAMBDA {
    std::array<V, 5> b;
    repeat<5, Unrolled>([&](std::size_t x) HBS_INLINE_LAMBDA {
      const std::size_t from = keccak_sources[x + 5 * y];
      b[x] = rotate_right(a[from] ^ theta[from % 5], -unsigned{keccak_offsets[from]});
    });
    repeat<5, Unrolled>([&](std::size_t x) HBS_INLINE_LAMBDA {
      out[x + 5 * y] = b[x] ^ (~b[(x + 1) % 5] & b[(x + 2) % 5]);
    });
  });
  out[0] = out[0] ^ constant;
}

/// The last `Rounds` rounds of the permutation whose lanes are `Word`s: 24 in all for 64 bits, and
/// 22 for 32. Each turn makes two, there and back, so that no lane is copied.
template <std::size_t Rounds, bool Unrolled, class Word = std::uint64_t, class V>
HBS_INLINE void keccak_p(std::array<V, 25>& state) {
  constexpr std::size_t end = sizeof(Word) == 8 ? 24 : 22;
  static_assert(Rounds % 2 == 0 && Rounds <= end);
  std::array<V, 25> a;
  std::array<V, 25> b;
  repeat<25, Unrolled>([&](std::size_t i) HBS_INLINE_LAMBDA { a[i] = state[i]; });
  for (std::size_t round = end - Rounds; round < end; round += 2) {
    repeat<2, Unrolled>([&](std::size_t i) HBS_INLINE_LAMBDA {
      keccak_round<Unrolled>(i == 0 ? b : a, i == 0 ? a : b,
                             static_cast<Word>(keccak_round_constants[round + i]));
    });
  }
  repeat<25, Unrolled>([&](std::size_t i) HBS_INLINE_LAMBDA { state[i] = a[i]; });
}

}  // namespace hbs::inline HBS_ISA::detail
