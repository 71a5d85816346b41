// Flash that loses power when told to. It needs no heap, so it serves on Cortex-M too.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "hbs/base/bytes.hpp"

namespace test {

/// What a power cut leaves of the bits that a step was changing.
enum class tear : std::uint8_t {
  no_trace,     ///< None has changed, yet the unit counts as programmed.
  barely,       ///< A few flicker, and the rest have not changed.
  half,         ///< Each has changed, has not, or flickers.
  front,        ///< Those in the first bytes have changed.
  back,         ///< Those in the last bytes have changed.
  nearly,       ///< All have changed, but a few flicker.
  fading,       ///< All have changed, but a few go back at the next power cut.
  unreadable,   ///< Reads fail, as with ECC.
  looks_whole,  ///< All have changed, yet an erase does not count as done.
};

inline constexpr std::array tears{tear::no_trace, tear::barely,     tear::half,
                                  tear::front,    tear::back,       tear::nearly,
                                  tear::fading,   tear::unreadable, tear::looks_whole};

/// A step is the programming of one unit, or one erase.
template <std::size_t SectorSize, std::size_t Unit, unsigned Sectors = 2>
class simulated_flash {
 public:
  static constexpr std::size_t sector_size = SectorSize;
  static constexpr std::size_t program_unit = Unit;

  struct cell {
    std::uint8_t value = 0xFF;
    std::uint8_t flickering = 0;
    std::uint8_t fading = 0;
    bool programmable = true;
    bool readable = true;
  };

  /// Lets `steps` more steps finish, and tears the next.
  void cut_after(std::size_t steps, tear how) {
    left_ = steps;
    how_ = how;
  }
  [[nodiscard]] bool powered() const { return powered_; }
  void power_on() {
    powered_ = true;
    left_ = never;
  }

  bool read(unsigned sector, std::size_t offset, hbs::byte_span out) {
    if (!in_bounds(sector, offset, out.size())) return false;
    bool fine = powered_;
    for (std::uint8_t& byte : out) {
      const cell& at = cells[sector][offset++];
      byte = at.value;
      if (at.flickering != 0) byte ^= static_cast<std::uint8_t>(at.flickering & random());
      fine = fine && at.readable;
    }
    return fine;
  }

  bool program(unsigned sector, std::size_t offset, hbs::byte_view data) {
    if (!in_bounds(sector, offset, data.size())) return false;
    misused = misused || offset % Unit != 0 || data.size() % Unit != 0;
    for (std::size_t done = 0; powered_ && done + Unit <= data.size(); done += Unit) {
      const bool whole = step(Unit);
      for (std::size_t i = 0; i < Unit; ++i) {
        cell& at = cells[sector][offset + done + i];
        misused = misused || !at.programmable;
        at.programmable = false;
        const auto target = static_cast<std::uint8_t>(at.value & data[done + i]);
        if (!whole) tear_cell(at, target, i, Unit);
        if (whole && !drops_writes) at.value = target;
      }
    }
    return powered_;
  }

  bool erase(unsigned sector) {
    if (!in_bounds(sector, 0, 0) || !powered_) return false;
    ++erases[sector];
    const bool whole = step(SectorSize);
    for (std::size_t i = 0; i < SectorSize; ++i) {
      cell& at = cells[sector][i];
      at.programmable = false;
      if (whole) at = {};
      if (!whole) tear_cell(at, 0xFF, i, SectorSize);
    }
    return powered_;
  }

  std::array<std::array<cell, SectorSize>, Sectors> cells{};
  std::array<unsigned, Sectors> erases{};
  bool misused = false;       ///< A call broke the rules of hbs::flash_driver.
  bool drops_writes = false;  ///< Worn out: programming reports success and does nothing.

 private:
  static constexpr std::size_t never = ~std::size_t{0};

  bool in_bounds(unsigned sector, std::size_t offset, std::size_t size) {
    const bool inside = sector < Sectors && offset <= SectorSize && size <= SectorSize - offset;
    misused = misused || !inside;
    return inside;
  }

  std::uint32_t random() {
    state_ ^= state_ << 13U;
    state_ ^= state_ >> 17U;
    state_ ^= state_ << 5U;
    return state_ >> 8U;
  }

  /// False if power fails in this step, which changes `size` bytes.
  bool step(std::size_t size) {
    random();
    if (left_ == never) return true;
    if (left_-- != 0) return true;
    powered_ = false;
    edge_ = random() % size;
    for (auto& sector : cells) {
      for (cell& at : sector) {
        at.value ^= at.fading;
        at.fading = 0;
      }
    }
    return false;
  }

  void tear_cell(cell& at, std::uint8_t target, std::size_t position, std::size_t size) {
    const unsigned changing = at.value ^ target;
    const bool chosen = position == edge_ || random() % (size < 64 ? size : 64) == 0;
    const unsigned few = chosen ? changing & (0U - changing) : 0;
    unsigned changed = changing;
    unsigned flickering = 0;
    if (how_ == tear::no_trace || how_ == tear::barely) changed = 0;
    if (how_ == tear::front && position >= edge_) changed = 0;
    if (how_ == tear::back && position < edge_) changed = 0;
    if (how_ == tear::barely || how_ == tear::nearly) flickering = few;
    if (how_ == tear::half) {
      changed &= random();
      flickering = changing & random();
    }
    if (how_ == tear::fading) at.fading = static_cast<std::uint8_t>(few);
    if (how_ == tear::unreadable) at.readable = false;
    at.value ^= static_cast<std::uint8_t>(changed);
    at.flickering |= static_cast<std::uint8_t>(flickering);
  }

  std::uint32_t state_ = 1;
  std::size_t left_ = never;
  std::size_t edge_ = 0;
  tear how_ = tear::no_trace;
  bool powered_ = true;
};

}  // namespace test
