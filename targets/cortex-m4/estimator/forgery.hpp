// The bytes that a forger may choose, as bait and then as an aimed forgery.
//
// As bait they are random. If a skip makes the core jump to four of them, a forger can send that
// jump anywhere, and the forgery is then aimed.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <random>
#include <span>
#include <utility>
#include <vector>

namespace m4 {

class forgery {
 public:
  /// Four bytes that the core took for an address.
  struct place {
    std::size_t part;
    std::size_t offset;
    bool big_endian;
  };

  explicit forgery(std::vector<std::span<std::uint8_t>> parts) : parts_(std::move(parts)) {}

  /// Any four of these bytes, in either order, are a Thumb address at which there is no memory.
  void lay_bait(std::uint32_t seed) {
    std::mt19937 random(seed);
    for (const auto part : parts_) {
      for (std::uint8_t& byte : part) byte = static_cast<std::uint8_t>(0x23 + random() % 95 * 2);
    }
  }

  [[nodiscard]] std::optional<place> source_of(std::uint32_t address) const {
    for (std::size_t part = 0; part < parts_.size(); ++part) {
      for (const bool big_endian : {false, true}) {
        const auto found = std::ranges::search(parts_[part], bytes_of(address | 1U, big_endian));
        if (!found.empty())
          return place{part, static_cast<std::size_t>(found.begin() - parts_[part].begin()),
                       big_endian};
      }
    }
    return std::nullopt;
  }

  /// Puts `target` in the place, and `fill` in every other word, for the registers that the core
  /// loads with it.
  void aim(const place& at, std::uint32_t target, std::uint32_t fill) {
    const auto word = bytes_of(fill, at.big_endian);
    for (const auto part : parts_) {
      for (std::size_t i = 0; i < part.size(); ++i) part[i] = word[(i - at.offset) % word.size()];
    }
    std::ranges::copy(bytes_of(target | 1U, at.big_endian),
                      parts_[at.part].subspan(at.offset).begin());
  }

 private:
  static std::array<std::uint8_t, 4> bytes_of(std::uint32_t word, bool big_endian) {
    std::array<std::uint8_t, 4> bytes{};
    for (std::uint32_t i = 0; i < 4; ++i)
      bytes[big_endian ? 3 - i : i] = static_cast<std::uint8_t>(word >> 8 * i);
    return bytes;
  }

  std::vector<std::span<std::uint8_t>> parts_;
};

}  // namespace m4
