// The Gimli permutation (Bernstein et al., CHES 2017).
#pragma once

#include "hbs/base/bytes.hpp"

namespace hbs::inline HBS_ISA::detail {

template <bool Unrolled>
HBS_INLINE void gimli(std::array<std::uint32_t, 12>& s) {
  for (std::uint32_t round = 24; round > 0; --round) {
    repeat<4, Unrolled>([&](std::size_t column) HBS_INLINE_LAMBDA {
      const std::uint32_t x = rotate_right(s[column], 32 - 24);
      const std::uint32_t y = rotate_right(s[4 + column], 32 - 9);
      const std::uint32_t z = s[8 + column];
      s[8 + column] = x ^ z << 1U ^ (y & z) << 2U;
      s[4 + column] = y ^ x ^ (x | z) << 1U;
      s[column] = z ^ y ^ (x & y) << 3U;
    });
    if (round % 4 == 0) {
      std::swap(s[0], s[1]);
      std::swap(s[2], s[3]);
      s[0] ^= 0x9E377900 ^ round;
    } else if (round % 4 == 2) {
      std::swap(s[0], s[2]);
      std::swap(s[1], s[3]);
    }
  }
}

}  // namespace hbs::inline HBS_ISA::detail
