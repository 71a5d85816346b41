// The lane kernels of SHAKE.
#pragma once

#include "hbs/hash/arch/lanes.hpp"
#include "hbs/hash/keccak_rounds.hpp"

namespace hbs::inline HBS_ISA::detail {

struct vector_permutation {
  template <class V>
  HBS_INLINE static void permute(std::array<V, 25>& state) {
    keccak_p<24, true>(state);
  }
};

/// Apart from the kernel, so that every rate shares one copy.
template <class Isa, class Permutation, class Vector>
HBS_INLINE void permute_lanes(std::array<Vector, 25>& state) {
  Isa::enter([&state]() HBS_INLINE_LAMBDA { Permutation::permute(state); });
}

template <std::size_t Rate, class Isa, std::size_t Width, class Permutation = vector_permutation>
struct shake_kernel : Isa {
  using vector = detail::vector<std::uint64_t, Width>;
  using state = std::array<vector, 25>;
  static constexpr std::size_t min_jobs = 2;
  static constexpr bool big_endian = false;
  static constexpr unsigned block_words = Rate / 8;
  static constexpr std::uint8_t first_padding = 0x1F;

  HBS_INLINE static void start(state& s) {
    repeat<25>([&](std::size_t i) HBS_INLINE_LAMBDA { s[i] = vector::all(0); });
  }

  HBS_INLINE static void put(state& s, unsigned at, const vector& word) { s[at] = s[at] ^ word; }
  HBS_INLINE static void compress(state& s) { permute_lanes<Isa, Permutation>(s); }

  HBS_INLINE static void finish(state& s, unsigned at, const vector& last,
                                std::uint64_t /*length*/) {
    put(s, at, last);
    put(s, block_words - 1, vector::all(std::uint64_t{0x80} << 56U));
    compress(s);
  }

  HBS_INLINE static const vector& output(const state& s, std::size_t i) { return s[i]; }
};

}  // namespace hbs::inline HBS_ISA::detail
