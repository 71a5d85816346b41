// The lane kernels of SHA-256 and SHA-512.
#pragma once

#include "hbs/hash/arch/lanes.hpp"
#include "hbs/hash/sha2_rounds.hpp"

namespace hbs::inline HBS_ISA::detail {

/// The first four rounds of SHA-256, which 16 shared bytes settle for every lane.
struct sha256_head {
  static constexpr std::size_t size = 16;

  HBS_INLINE explicit sha256_head(const bytes<size>& text) {
    repeat<4>([&](std::size_t i) HBS_INLINE_LAMBDA {
      w[i] = load_be<std::uint32_t>(&text[4 * i]);
      sha2_round<sha256_spec>(v, i, w[i] + sha256_spec::k[i]);
    });
    repeat<4>([&](std::size_t i) HBS_INLINE_LAMBDA {
      share[i] = w[i] + (i < 3 ? sha2_sigma<sha256_spec::sigma0>(w[(i + 1) % 4]) : 0);
    });
  }

  std::array<std::uint32_t, 8> v = sha256_spec::initial;  ///< In sha2_round's order: e comes first.
  std::array<std::uint32_t, 4> w;
  std::array<std::uint32_t, 4> share;  ///< Of W16 to W19, the terms that these four words give.
};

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

  /// Whether an input of this size, after a sha256_head, can go through `resume`.
  template <std::size_t Size>
  static constexpr bool resumes = Size < 56 && requires { requires Rounds::can_resume; };

  /// Lays an input out, and hashes nothing.
  struct one_block : sha2_padding<one_block> {
    using vector = Vector;
    using state = std::array<vector, 16>;
    HBS_INLINE static void put(state& s, std::size_t at, const vector& word) { s[at] = word; }
    HBS_INLINE static void compress(state& /*s*/) {}
  };

  template <std::size_t Words>
  HBS_INLINE static void resume(const sha256_head& head, std::array<vector, 16>& block,
                                std::array<vector, Words>& out) {
    Rounds::resume(head, block, out);
  }
};

}  // namespace hbs::inline HBS_ISA::detail
