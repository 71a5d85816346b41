// The lane kernels of SHA-256 and SHA-512.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "hbs/hash/arch/lanes.hpp"
#include "hbs/hash/sha2_rounds.hpp"

namespace hbs::detail::inline HBS_ISA {

struct vector_rounds {
  template <class Spec, class V>
  HBS_INLINE static void compress(std::array<V, 8>& state, std::array<V, 16>& block) {
    sha2_compress<Spec, true>(state, block);
  }
};

template <class Spec, class Isa, class Vector, std::size_t MinJobs, class Rounds = vector_rounds>
struct sha2_kernel : Isa, sha2_padding<sha2_kernel<Spec, Isa, Vector, MinJobs, Rounds>> {
  using vector = Vector;
  static constexpr std::size_t min_jobs = MinJobs;

  struct state {
    std::array<vector, 8> hash;
    std::array<vector, 16> block;
  };

  HBS_INLINE static void start(state& s) {
    repeat<8>([&](std::size_t i) HBS_INLINE_LAMBDA { s.hash[i] = vector::all(Spec::initial[i]); });
  }

  template <class Saved>
  HBS_INLINE static void start(state& s, const Saved& from) {
    repeat<8>([&](std::size_t i) HBS_INLINE_LAMBDA { s.hash[i] = vector::all(from.state[i]); });
  }

  HBS_INLINE static void put(state& s, std::size_t at, const vector& word) { s.block[at] = word; }

  HBS_INLINE static void compress(state& s) {
    Isa::enter([&s]() HBS_INLINE_LAMBDA { Rounds::template compress<Spec>(s.hash, s.block); });
  }

  HBS_INLINE static const vector& output(const state& s, std::size_t i) { return s.hash[i]; }
};

}  // namespace hbs::detail::inline HBS_ISA
