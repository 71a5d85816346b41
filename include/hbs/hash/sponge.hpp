// The sponge construction (FIPS 202 section 4), over any permutation of little-endian lanes.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "hbs/base/bytes.hpp"

namespace hbs::detail {

/// A core has `permute`, and may keep lanes in a form of its own that commutes with exclusive or.
/// This is the base of one that does not.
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

template <class Lane, std::size_t Lanes, std::size_t Rate, sponge_padding Padding, class Core>
class sponge : public Core {
  static constexpr std::size_t width = sizeof(Lane);
  static_assert(Rate % width == 0 && Rate < width * Lanes);

 public:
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

 private:
  HBS_INLINE void add(std::size_t lane, Lane word) { state_[lane] ^= Core::encode(lane, word); }

  std::array<Lane, Lanes> state_{};
  Lane pending_ = 0;  ///< The bytes that do not yet fill a lane.
  std::size_t used_ = 0;
};

}  // namespace hbs::detail
