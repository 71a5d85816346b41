// The sponge construction (FIPS 202 section 4), over any permutation of little-endian lanes.
#pragma once

#include "hbs/base/bytes.hpp"
#include "hbs/hash/word_writer.hpp"

namespace hbs::inline HBS_ISA::detail {

/// A core has `permute` and says whether it is `fast`. It may keep lanes in a form of its own that
/// commutes with exclusive or. This is the base of one that does not.
template <class Lane>
struct plain_lanes {
  HBS_INLINE static Lane encode(std::size_t /*index*/, Lane value) { return value; }
  HBS_INLINE static Lane decode(std::size_t /*index*/, Lane kept) { return kept; }
};

/// One byte goes into the state after the input, and another at a fixed place.
struct sponge_padding {
  std::uint8_t first;
  std::uint8_t last;
  std::size_t last_at;
};

template <std::size_t Rate>
inline constexpr sponge_padding shake_padding{0x1F, 0x80, Rate - 1};

/// A sponge for word_writer.
template <class Lane, std::size_t Lanes, std::size_t Rate, sponge_padding Padding, class Core>
struct sponge_kernel {
  using vector = scalar<Lane>;
  using state = std::array<Lane, Lanes>;
  static constexpr bool big_endian = false;
  static constexpr unsigned block_words = Rate / sizeof(Lane);
  static constexpr std::uint8_t first_padding = Padding.first;

  HBS_INLINE static void start(state& s, const state& saved) { s = saved; }
  HBS_INLINE static void put(state& s, std::size_t at, vector word) {
    s[at] ^= Core::encode(at, word.v);
  }
  HBS_INLINE static void compress(state& s) { Core::permute(s); }

  HBS_INLINE static void finish(state& s, unsigned at, vector last, std::uint64_t /*length*/) {
    put(s, at, last);
    put(s, Padding.last_at / sizeof(Lane),
        {Lane{Padding.last} << 8 * (Padding.last_at % sizeof(Lane))});
  }
};

template <class Lane, std::size_t Lanes, std::size_t Rate, sponge_padding Padding, class Core>
class sponge : public Core {
  static constexpr std::size_t width = sizeof(Lane);
  static_assert(Rate % width == 0 && Rate < width * Lanes);

 public:
  using built_in = sponge;
  static constexpr std::size_t block_size = Rate;

  /// The permutations of a whole digest.
  static constexpr std::uint64_t blocks_for(std::uint64_t in, std::size_t out) {
    return in / Rate + (out + Rate - 1) / Rate;
  }

  sponge() = default;
  sponge(const std::array<Lane, Lanes>& saved, std::size_t /*length*/) : state_(saved) {}

  /// Only after whole blocks.
  [[nodiscard]] std::array<Lane, Lanes> save() const { return state_; }

  HBS_NOINLINE void update(byte_view in) {
    while (!in.empty()) {
      // Only where there are lanes is the permutation quick enough for this to be worth its code.
      if constexpr (requires { typename Core::lanes; }) {
        for (; used_ < width && in.size() > Rate; in = in.subspan(Rate)) absorb_block(in.data());
      }
      // A word at a time wherever it can, even out of step with the lanes: LMS always is.
      const std::size_t size = in.size() >= width ? width : 1;
      const Lane word = size == width ? load_le<Lane>(in.data()) : in[0];
      in = in.subspan(size);
      const std::size_t held = used_ % width;
      pending_ |= word << 8 * held;
      used_ += size;
      if (held + size < width) continue;
      add(used_ / width - 1, pending_);
      pending_ = size == width && held != 0 ? word >> 8 * (width - held) : 0;
      if (used_ >= Rate) {
        Core::permute(state_);
        used_ -= Rate;
      }
    }
  }

  HBS_NOINLINE void finish(byte_span out) {
    add(used_ / width, pending_ | Lane{Padding.first} << 8 * (used_ % width));
    add(Padding.last_at / width, Lane{Padding.last} << 8 * (Padding.last_at % width));
    for (std::size_t lane = 0; !out.empty(); lane = lane + 1 == Rate / width ? 0 : lane + 1) {
      if (lane == 0) Core::permute(state_);
      bytes<width> squeezed;
      store_le(squeezed.data(), Core::decode(lane, state_[lane]));
      out.size() >= width ? copy(squeezed, out) : copy(byte_view(squeezed).first(out.size()), out);
      out = out.subspan(lesser(out.size(), width));
    }
  }

  /// An input of fixed length, with every position a constant.
  template <std::size_t N, class... Parts>
    requires(Core::fast && N % width == 0)
  HBS_INLINE static void hash_whole(bytes<N>& out, const Parts&... parts) {
    std::array<Lane, Lanes> state;
    repeat<Lanes>([&](std::size_t i) HBS_INLINE_LAMBDA { state[i] = 0; });
    word_writer<sponge_kernel<Lane, Lanes, Rate, Padding, Core>> input{&state, 0, {}};
    (input.write(parts), ...);
    input.finish();
    repeat<N / width>([&](std::size_t i) HBS_INLINE_LAMBDA {
      const std::size_t lane = i % (Rate / width);
      if (lane == 0) Core::permute(state);
      store_le(&out[i * width], Core::decode(lane, state[lane]));
    });
  }

 private:
  /// Takes a block's worth, of which as much is left pending as was before.
  HBS_INLINE void absorb_block(const std::uint8_t* in) {
    for (std::size_t lane = 0; lane < Rate / width; ++lane) {
      const Lane word = load_le<Lane>(in + lane * width);
      add(lane, pending_ | word << 8 * used_);
      pending_ = word >> 1U >> (8 * (width - used_) - 1);
    }
    Core::permute(state_);
  }

  HBS_INLINE void add(std::size_t lane, Lane word) { state_[lane] ^= Core::encode(lane, word); }

  std::array<Lane, Lanes> state_{};
  Lane pending_ = 0;  ///< The bytes that do not yet fill a lane.
  std::size_t used_ = 0;
};

}  // namespace hbs::inline HBS_ISA::detail
