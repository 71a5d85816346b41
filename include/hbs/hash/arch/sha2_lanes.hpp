// The lane kernels of SHA-256 and SHA-512 on x86.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "hbs/hash/arch/lanes.hpp"
#include "hbs/hash/arch/sha_ni.hpp"
#include "hbs/hash/arch/x86.hpp"
#include "hbs/hash/hasher.hpp"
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

template <class Spec>
struct sha2_lanes;

// A kernel's fewest jobs is where one pass of it beats the next choice.
template <>
struct sha2_lanes<sha256_spec> {
  using word = std::uint32_t;
  using avx512_pair = sha2_kernel<sha256_spec, avx512, paired<vector<word, 16>>, 22>;
  using avx512_single = sha2_kernel<sha256_spec, avx512, vector<word, 16>, 5>;
  using sha_ni_four = sha2_kernel<sha256_spec, sha_ni, quad, 2, sha_ni_rounds>;
  using avx2_single = sha2_kernel<sha256_spec, avx2, vector<word, 8>, 2>;
  using choice = lane_choice<vector_lanes<avx512_pair>, vector_lanes<avx512_single>,
                             vector_lanes<sha_ni_four>, vector_lanes<avx2_single>>;
};

template <>
struct sha2_lanes<sha512_spec> {
  using word = std::uint64_t;
  using avx512_single = sha2_kernel<sha512_spec, avx512, vector<word, 8>, 2>;
  using avx2_single = sha2_kernel<sha512_spec, avx2, vector<word, 4>, 2>;
  using choice = lane_choice<vector_lanes<avx512_single>, vector_lanes<avx2_single>>;
};

}  // namespace hbs::detail::inline HBS_ISA
