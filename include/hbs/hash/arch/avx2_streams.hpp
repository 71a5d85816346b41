// One long stream of SHA-512 or SHAKE, on what every CPU with AVX2 has: rotations and and-not that
// keep their operands.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "hbs/base/bytes.hpp"
#include "hbs/hash/arch/cpu.hpp"
#include "hbs/hash/arch/vector.hpp"
#include "hbs/hash/keccak_rounds.hpp"
#include "hbs/hash/sha2_rounds.hpp"

namespace hbs::detail::inline HBS_ISA {

/// Four blocks. Their schedules do not depend on the state, so they are made in lanes.
template <class Spec>
HBS_AVX2 HBS_NOINLINE void avx2_four_blocks(std::array<typename Spec::word, 8>& state,
                                            const std::uint8_t* in) {
  using word = typename Spec::word;
  std::array<vector<word, 4>, Spec::k.size()> w;
  for (std::size_t t = 0; t < 16; ++t) {
    const auto of = [&](std::size_t block) HBS_INLINE_LAMBDA {
      return load_be<word>(in + (16 * block + t) * sizeof(word));
    };
    w[t].v = decltype(w[t].v){of(0), of(1), of(2), of(3)};
  }
  for (std::size_t t = 16; t < w.size(); ++t) {
    w[t] = w[t - 16] + sha2_sigma<Spec::sigma0>(w[t - 15]) + w[t - 7] +
           sha2_sigma<Spec::sigma1>(w[t - 2]);
  }
  for (std::size_t t = 0; t < w.size(); ++t) w[t] = w[t] + Spec::k[t];
  for (std::size_t block = 0; block < 4; ++block) {
    std::array<word, 8> v = state;
    for (std::size_t t = 0; t < w.size(); t += 8) {
      repeat<8>([&](std::size_t i)
                    HBS_INLINE_LAMBDA { sha2_round<Spec>(v, i, word{w[t + i].v[block]}); });
    }
    repeat<8>([&](std::size_t i) HBS_INLINE_LAMBDA { state[i] += v[i]; });
  }
}

template <class Lane>
HBS_AVX2 HBS_NOINLINE void avx2_keccak(std::array<Lane, 25>& state) {
  keccak_p<24, true>(state);
}

}  // namespace hbs::detail::inline HBS_ISA
