// Four 32-bit words, as the SHA-2 instructions of both x86 and AArch64 take them.
#pragma once

#include <array>
#include <cstdint>
#include <cstring>

#include "hbs/base/bytes.hpp"
#include "hbs/hash/arch/vector.hpp"

namespace hbs::inline HBS_ISA::detail {

using quad = vector<std::uint32_t, 4>;

template <int A, int B, int C, int D>
HBS_INLINE quad pick(const quad& low, const quad& high) {
#if defined(__clang__)
  return {__builtin_shufflevector(low.v, high.v, A, B, C, D)};
#else
  return {__builtin_shuffle(low.v, high.v, decltype(low.v){A, B, C, D})};
#endif
}

HBS_INLINE quad load_quad(const void* in) {
  quad loaded;
  std::memcpy(&loaded.v, in, sizeof loaded.v);
  return loaded;
}

/// The `left` bytes that there are, up to sixteen, and then zeros.
HBS_INLINE quad load_part_of_quad(const std::uint8_t* in, std::size_t left) {
  if (left >= 16) return load_quad(in);
  vector<std::uint64_t, 2> halves{};
  repeat<2>([&](std::size_t i) HBS_INLINE_LAMBDA {
    std::uint64_t half = 0;
    if (left > 8 * i) std::memcpy(&half, in + 8 * i, lesser<std::size_t>(left - 8 * i, 8));
    halves.v[i] = half;
  });
  return load_quad(&halves);
}

HBS_INLINE std::array<quad, 4> transpose(const quad& a, const quad& b, const quad& c,
                                         const quad& d) {
  const quad ab_low = pick<0, 4, 1, 5>(a, b);
  const quad ab_high = pick<2, 6, 3, 7>(a, b);
  const quad cd_low = pick<0, 4, 1, 5>(c, d);
  const quad cd_high = pick<2, 6, 3, 7>(c, d);
  return {pick<0, 1, 4, 5>(ab_low, cd_low), pick<2, 3, 6, 7>(ab_low, cd_low),
          pick<0, 1, 4, 5>(ab_high, cd_high), pick<2, 3, 6, 7>(ab_high, cd_high)};
}

}  // namespace hbs::inline HBS_ISA::detail
