// The lane kernels of SHA-256 and SHA-512.
#pragma once

#include "hbs/hash/arch/lanes.hpp"
#include "hbs/hash/arch/sha256_head.hpp"
#include "hbs/hash/sha2_rounds.hpp"

namespace hbs::inline HBS_ISA::detail {

/// The rounds in plain vector arithmetic.
struct vector_rounds {
  template <class Spec, class V>
  HBS_INLINE static void compress(std::array<V, 8>& state, std::array<V, 16>& block) {
    sha2_compress<Spec, true>(state, block);
  }
};

/// The same for SHA-256, in a loop that can start after a head.
template <class Isa>
struct resumable_rounds {
  template <class Spec, class V>
  HBS_INLINE static void compress(std::array<V, 8>& state, std::array<V, 16>& block) {
    std::array<V, 8> v;
    repeat<8>([&](std::size_t i) HBS_INLINE_LAMBDA { v[i] = state[i]; });
    rounds(v, block, 0);
    repeat<8>([&](std::size_t i) HBS_INLINE_LAMBDA { state[i] = state[i] + v[i]; });
  }

  template <class Head, class V, std::size_t Words>
  HBS_INLINE static void resume(const Head& head, std::array<V, 16>& block,
                                std::array<V, Words>& out) {
    std::array<V, 8> v;
    repeat<8>([&](std::size_t i)
                  HBS_INLINE_LAMBDA { v[i] = V::all(head.v[(i + Head::rounds) % 8]); });
    head.advance(block);
    rounds(v, block, Head::rounds);
    repeat<Words>([&](std::size_t i) HBS_INLINE_LAMBDA { out[i] = v[i] + head.start[i]; });
  }

  /// All from `first` on, which is a multiple of four.
  template <class V>
  HBS_INLINE static void rounds(std::array<V, 8>& state, std::array<V, 16>& block,
                                std::size_t first) {
    Isa::enter([&state, &block, first]() HBS_INLINE_LAMBDA {
      std::array<V, 8> v;
      repeat<8>([&](std::size_t i) HBS_INLINE_LAMBDA { v[i] = state[i]; });
      for (std::size_t t = first; t < 48; t += 4) four_rounds<true>(v, block, t);
      for (std::size_t t = 48; t < 64; t += 4) four_rounds<false>(v, block, t);
      repeat<8>([&](std::size_t i) HBS_INLINE_LAMBDA { state[i] = v[i]; });
    });
  }

  template <bool Schedules, class V>
  HBS_INLINE static void four_rounds(std::array<V, 8>& v, std::array<V, 16>& block, std::size_t t) {
    using spec = sha256_spec;
    const auto w = [&](std::size_t i)
                       HBS_INLINE_LAMBDA -> V& { return block[(t / 4 + i / 4) % 4 * 4 + i % 4]; };
    repeat<4>([&](std::size_t i) HBS_INLINE_LAMBDA {
      sha2_round<spec>(v, i, w(i) + spec::k[t + i]);
      if constexpr (Schedules) {
        w(i) = w(i) + sha2_sigma<spec::sigma0>(w(i + 1)) + w(i + 9) +
               sha2_sigma<spec::sigma1>(w(i + 14));
      }
    });
    // The names have moved on by four places, and now the variables do.
    repeat<4>([&](std::size_t i) HBS_INLINE_LAMBDA {
      const V moved = v[i];
      v[i] = v[i + 4];
      v[i + 4] = moved;
    });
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

  /// Lays a block out, and hashes nothing.
  struct one_block : sha2_padding<one_block> {
    using vector = Vector;
    using state = std::array<vector, 16>;
    HBS_INLINE static void start(state& /*s*/, const auto& /*from*/) {}
    HBS_INLINE static void put(state& s, std::size_t at, const vector& word) { s[at] = word; }
    HBS_INLINE static void compress(state& /*s*/) {}
  };

  /// Compresses a block that starts with `head`, and gives the first words of the result.
  template <class Head, std::size_t Words>
  HBS_INLINE static void resume(const Head& head, std::array<vector, 16>& block,
                                std::array<vector, Words>& out) {
    Rounds::resume(head, block, out);
  }
};

}  // namespace hbs::inline HBS_ISA::detail
