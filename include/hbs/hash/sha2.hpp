// SHA-256 and SHA-512 (FIPS 180-4).
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <type_traits>

#include "hbs/base/bytes.hpp"
#include "hbs/hash/arch/cpu.hpp"
#include "hbs/hash/policy.hpp"
#include "hbs/hash/sha2_rounds.hpp"

#if defined(HBS_X86_KERNELS)
#include "hbs/hash/arch/sha2_lanes.hpp"
#endif

namespace hbs {
namespace detail {

/// How whole blocks are compressed, and on which lanes.
template <class Spec, class Profile>
struct sha2_core {
  using word = typename Spec::word;

  HBS_NOINLINE static void blocks(std::array<word, 8>& state, const std::uint8_t* in,
                                  std::size_t count) {
    for (; count > 0; --count) {
      std::array<word, 16> w;
      for (word& next : w) {
        next = load_be<word>(in);
        in += sizeof(word);
      }
      sha2_compress<Spec, Profile::fast>(state, w);
    }
  }
};

template <class Spec, class Profile>
struct best_sha2_core : sha2_core<Spec, Profile> {};

#if defined(HBS_X86_KERNELS)
template <class Spec, class Profile>
  requires(Profile::fast)
struct best_sha2_core<Spec, Profile> {
  using lanes = typename sha2_lanes<Spec>::choice;

  static void blocks(std::array<typename Spec::word, 8>& state, const std::uint8_t* in,
                     std::size_t count) {
    if constexpr (std::is_same_v<Spec, sha256_spec>) {
      if ((enabled_features() & cpu_sha_ni) != 0) return sha_ni_blocks(state, in, count);
    }
    sha2_core<Spec, Profile>::blocks(state, in, count);
  }
};
#endif

/// Buffering and padding around a core.
template <class Spec, class Core>
class sha2_context : public Core {
  using word_type = typename Spec::word;

 public:
  static constexpr std::size_t block_size = 16 * sizeof(word_type);

  HBS_INLINE void update(byte_view in) {
    const std::size_t used = length_ % block_size;
    length_ += in.size();
    if (in.size() < block_size - used) {
      copy(in, byte_span(block_).subspan(used));
    } else {
      overflow(in, used);
    }
  }

  HBS_INLINE void finish(byte_span out) {
    pad();
    const std::size_t whole = out.size() / sizeof(word_type);
    for (std::size_t i = 0; i < whole; ++i) store_be(&out[i * sizeof(word_type)], state_[i]);
    for (std::size_t i = whole * sizeof(word_type); i < out.size(); ++i) {
      out[i] = static_cast<std::uint8_t>(state_[whole] >> 8 * (~i % sizeof(word_type)));
    }
  }

  /// A word of the chaining value, for lanes that go on from a midstate.
  [[nodiscard]] word_type word(std::size_t i) const { return state_[i]; }

 private:
  /// Takes input that fills the buffer at least once.
  HBS_NOINLINE void overflow(byte_view in, std::size_t used) {
    if (used != 0) {
      copy(in.first(block_size - used), byte_span(block_).subspan(used));
      in = in.subspan(block_size - used);
      Core::blocks(state_, block_.data(), 1);
    }
    if (in.size() >= block_size) Core::blocks(state_, in.data(), in.size() / block_size);
    copy(in.last(in.size() % block_size), block_);
  }

  HBS_NOINLINE void pad() {
    std::size_t used = length_ % block_size;
    block_[used++] = 0x80;
    if (used > block_size - 2 * sizeof(word_type)) {
      std::memset(block_.data() + used, 0, block_size - used);
      Core::blocks(state_, block_.data(), 1);
      used = 0;
    }
    std::memset(block_.data() + used, 0, block_size - 8 - used);
    store_be(&block_[block_size - 8], length_ * 8);
    Core::blocks(state_, block_.data(), 1);
  }

  std::array<word_type, 8> state_ = Spec::initial;
  std::uint64_t length_ = 0;
  bytes<block_size> block_;
};

}  // namespace detail

/// SHA-256. With n = 24 it is SHA-256/192.
struct sha256 {
  static constexpr hash_id id = hash_id::sha256;
  static constexpr std::size_t digest_size = 32;
  template <class Profile>
  using context = detail::sha2_context<detail::sha256_spec,
                                       detail::best_sha2_core<detail::sha256_spec, Profile>>;
};

/// SHA-512.
struct sha512 {
  static constexpr hash_id id = hash_id::sha512;
  static constexpr std::size_t digest_size = 64;
  template <class Profile>
  using context = detail::sha2_context<detail::sha512_spec,
                                       detail::best_sha2_core<detail::sha512_spec, Profile>>;
};

}  // namespace hbs
