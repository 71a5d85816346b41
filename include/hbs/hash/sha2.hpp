// SHA-256 and SHA-512 (FIPS 180-4).
#pragma once

#include "hbs/base/bytes.hpp"
#include "hbs/hash/arch/cpu.hpp"
#include "hbs/hash/policy.hpp"
#include "hbs/hash/serial.hpp"
#include "hbs/hash/sha2_rounds.hpp"
#include "hbs/hash/word_writer.hpp"

#if defined(HBS_X86_KERNELS)
#include "hbs/hash/arch/x86/lanes.hpp"
#elif defined(HBS_ARM64_KERNELS)
#include "hbs/hash/arch/arm64/lanes.hpp"
#elif defined(HBS_THUMB2_KERNELS)
#include "hbs/hash/arch/thumb2/chains.hpp"
#endif

namespace hbs::inline HBS_ISA {
namespace detail {

/// How whole blocks are compressed, and on which lanes.
template <class Spec, class Profile>
struct sha2_core {
  using word = typename Spec::word;
  static constexpr const auto& initial = Spec::initial;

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

#if defined(HBS_X86_KERNELS) || defined(HBS_ARM64_KERNELS)
template <class Spec, class Profile>
  requires(Profile::fast)
struct best_sha2_core<Spec, Profile> {
  using lanes = typename sha2_lanes<Spec>::choice;
  template <std::size_t Size>
    requires(std::is_same_v<Spec, sha256_spec> && (Size == 16 || Size == 32))
  using head = sha256_head<Size / 4>;
  static constexpr const auto& initial = Spec::initial;

  static void blocks(std::array<typename Spec::word, 8>& state, const std::uint8_t* in,
                     std::size_t count) {
#if defined(HBS_X86_KERNELS)
    if constexpr (std::is_same_v<Spec, sha256_spec>) {
      if ((enabled_features() & cpu_sha_ni) != 0) return sha_ni_blocks(state, in, count);
    } else if (count >= 4 && (enabled_features() & cpu_avx2) != 0) {
      avx2_sha512_groups(state, in, count / 4);
      in += (count - count % 4) * 128;
      count %= 4;
    }
#else
    if constexpr (std::is_same_v<Spec, sha256_spec>) {
      if ((enabled_features() & cpu_arm_sha2) != 0) return arm_sha2_blocks(state, in, count);
    }
#endif
    sha2_core<Spec, Profile>::blocks(state, in, count);
  }

  /// Hashes an input of fixed length in one call. `out` may be one of the parts.
  template <std::size_t N, class First, class... Parts>
  HBS_INLINE static void hash_padded(bytes<N>& out, const First& first, const Parts&... parts) {
    using word = typename Spec::word;
    constexpr std::size_t block_size = 16 * sizeof(word);
    constexpr std::size_t length = size_of<joined<First, Parts...>>;
    constexpr std::size_t size = length - compressed_size<First>;
    bytes<((size + 2 * sizeof(word)) / block_size + 1) * block_size> text;
    std::array<word, 8> state = initial;
    if constexpr (size == length) {
      write_part(text.data(), first);
    } else {
      state = first.saved.state;
    }
    [[maybe_unused]] std::size_t at = size_of<First> - compressed_size<First>;
    ((write_part(&text[at], parts), at += size_of<Parts>), ...);
    std::memset(&text[size], 0, text.size() - size);
    text[size] = 0x80;
    store_be(&text[text.size() - 4], std::uint32_t{8 * length});
    blocks(state, text.data(), text.size() / block_size);
    bytes<8 * sizeof(word)> digest;
    if constexpr (sizeof(word) == 4) {
      // The next hash loads sixteen bytes at once, and would have to wait for smaller stores.
      const std::array quads{reverse_bytes(load_quad(state.data())),
                             reverse_bytes(load_quad(&state[4]))};
      std::memcpy(digest.data(), quads.data(), digest.size());
    } else {
      repeat<8>([&](std::size_t i) HBS_INLINE_LAMBDA { store_be(&digest[8 * i], state[i]); });
    }
    static_assert(N <= sizeof digest);
    std::memcpy(out.data(), digest.data(), N);
  }
};
#elif defined(HBS_THUMB2_KERNELS)
template <class Profile>
struct best_sha2_core<sha256_spec, Profile> : thumb2::sha256_core<Profile::fast> {};
#endif

/// A core for word_writer.
template <class Spec, class Core>
struct sha2_words : sha2_padding<sha2_words<Spec, Core>> {
  using word = typename Spec::word;
  using vector = scalar<word>;

  struct state {
    std::array<word, 8> hash;
    alignas(word) bytes<16 * sizeof(word)> block;
  };

  template <class Saved>
  HBS_INLINE static void start(state& s, const Saved& from) {
    s.hash = from.state;
  }

  HBS_INLINE static void put(state& s, std::size_t at, vector value) {
    store_be(&s.block[at * sizeof(word)], value.v);
  }

  HBS_INLINE static void compress(state& s) { Core::blocks(s.hash, s.block.data(), 1); }
};

/// Buffering and padding around a core. In the fast profile short pieces are taken inline.
template <class Spec, class Core, class Profile>
class sha2_context : public Core {
  using word = typename Spec::word;

 public:
  using built_in = sha2_context;
  static constexpr std::size_t block_size = 16 * sizeof(word);

  /// The compressions of a whole digest.
  static constexpr std::uint64_t blocks_for(std::uint64_t in, std::size_t /*out*/) {
    return (in + 2 * sizeof(word)) / block_size + 1;
  }

  struct saved_state {
    std::array<word, 8> state;
    [[no_unique_address]] Core core;
  };

  HBS_INLINE sha2_context() { start(Core::initial, 0); }
  HBS_INLINE sha2_context(const saved_state& from, std::size_t length) : Core(from.core) {
    start(from.state, length);
  }

  /// Only after whole blocks.
  [[nodiscard]] HBS_INLINE saved_state save() const { return {state_, *this}; }

  HBS_INLINE void update(byte_view in) {
    const std::size_t used = length_ % block_size;
    if (Profile::fast && in.size() < block_size - used) {
      copy(in, byte_span(block_).subspan(used));
      length_ += in.size();
    } else {
      absorb(in.data(), in.size());
    }
  }

  HBS_INLINE void finish(byte_span out) {
    if constexpr (Profile::fast) {
      pad();
      const std::size_t whole = out.size() / sizeof(word);
      for (std::size_t i = 0; i < whole; ++i) store_be(&out[i * sizeof(word)], state_[i]);
      for (std::size_t i = whole * sizeof(word); i < out.size(); ++i) {
        out[i] = static_cast<std::uint8_t>(state_[whole] >> 8 * (~i % sizeof(word)));
      }
    } else {
      finish_by_block(out.data(), out.size());
    }
  }

  /// An input of fixed length, with every position a constant.
  template <std::size_t N, class... Parts>
    requires(Profile::fast && N % sizeof(word) == 0)
  HBS_INLINE static void hash_whole(bytes<N>& out, const Parts&... parts) {
    typename sha2_words<Spec, Core>::state state;
    state.hash = Core::initial;
    word_writer<sha2_words<Spec, Core>> input{&state, 0, {}};
    (input.write(parts), ...);
    input.finish();
    repeat<N / sizeof(word)>(
        [&](std::size_t i) HBS_INLINE_LAMBDA { store_be(&out[i * sizeof(word)], state.hash[i]); });
  }

 private:
  HBS_INLINE void start(const std::array<word, 8>& state, std::size_t length) {
    if constexpr (Profile::fast) {
      state_ = state;
      length_ = length;
    } else {
      start_outlined(state, length);
    }
  }

  HBS_NOINLINE void start_outlined(const std::array<word, 8>& state, std::size_t length) {
    length_ = length;
    state_ = state;
  }

  HBS_NOINLINE void absorb(const std::uint8_t* in, std::size_t size) {
    std::size_t used = length_ % block_size;
    length_ += size;
    for (; size != 0; used = 0) {
      std::size_t taken = lesser(size, block_size - used);
      if (Profile::fast && taken == block_size) {
        taken = size - size % block_size;
        Core::blocks(state_, in, size / block_size);
      } else {
        std::memcpy(block_.data() + used, in, taken);
        if (used + taken == block_size) Core::blocks(state_, block_.data(), 1);
      }
      in += taken;
      size -= taken;
    }
  }

  void pad() {
    std::size_t used = length_ % block_size;
    block_[used++] = 0x80;
    for (bool last = false; !last; used = 0) {
      last = used <= block_size - 2 * sizeof(word);
      std::memset(block_.data() + used, 0, block_size - used);
      if (last) {
        store_be(&block_[block_size - 8], static_cast<std::uint32_t>(length_ >> 29U));
        store_be(&block_[block_size - 4], static_cast<std::uint32_t>(length_ << 3U));
      }
      Core::blocks(state_, block_.data(), 1);
    }
  }

  HBS_NOINLINE void finish_by_block(std::uint8_t* out, std::size_t size) {
    pad();
    for (std::size_t i = 0; i < 8; ++i) store_be(&block_[i * sizeof(word)], state_[i]);
    std::memcpy(out, block_.data(), size);
  }

  std::array<word, 8> state_;
  std::uint64_t length_;
  bytes<block_size> block_;
};

template <class Spec, class Profile>
using best_sha2 = sha2_context<Spec, best_sha2_core<Spec, Profile>, Profile>;

}  // namespace detail

/// The built-in `hash_policy` for SHA-256. In a set with 24-byte nodes it is SHA-256/192.
struct sha256 {
  static constexpr hash_id id = hash_id::sha256;  ///< The function that it computes.
  static constexpr std::size_t digest_size = 32;  ///< The longest output, in bytes.
  template <class Profile>
  using context = detail::best_sha2<detail::sha256_spec, Profile>;
};

/// The built-in `hash_policy` for SHA-512.
struct sha512 {
  static constexpr hash_id id = hash_id::sha512;  ///< The function that it computes.
  static constexpr std::size_t digest_size = 64;  ///< The longest output, in bytes.
  template <class Profile>
  using context = detail::best_sha2<detail::sha512_spec, Profile>;
};

}  // namespace hbs::inline HBS_ISA
