// SHA-256 on hardware that compresses one block at a time.
#pragma once

#include "hbs/hash/sha2.hpp"

namespace hbs::inline HBS_ISA {

/// Hardware that computes the compression function of SHA-256. `Engine::compress(state, block)`
/// updates the eight words of `state`, H0 first, with one block of any alignment, and returns
/// whether it could. It must keep nothing between calls.
template <class Engine>
concept block_engine =
    requires(std::array<std::uint32_t, 8> state, std::span<const std::uint8_t, 64> block) {
      { Engine::compress(state, block) } -> std::same_as<bool>;
    };

namespace detail {

template <class Engine>
struct engine_core {
  static constexpr const auto& initial = sha256_spec::initial;

  void blocks(std::array<std::uint32_t, 8>& state, const std::uint8_t* in, std::size_t count) {
    for (; count > 0; --count, in += 64) {
      if (!Engine::compress(state, std::span<const std::uint8_t, 64>(in, 64))) failed = true;
    }
  }

  bool failed = false;
};

}  // namespace detail

/// A `hash_policy` that computes SHA-256 on a `block_engine`. Pass it to a set's `with_hash`. If
/// any block fails, the whole operation fails with `hash_failed`.
template <block_engine Engine>
struct sha256_by_block {
  static constexpr hash_id id = hash_id::sha256;  ///< The function that it computes.
  static constexpr std::size_t digest_size = 32;  ///< The longest output, in bytes.

  template <class Profile>
  struct context : detail::sha2_context<detail::sha256_spec, detail::engine_core<Engine>, Profile> {
    using context::sha2_context::sha2_context;

    bool finish(byte_span out) {
      context::sha2_context::finish(out);
      return !this->failed;
    }
  };
};

}  // namespace hbs::inline HBS_ISA
