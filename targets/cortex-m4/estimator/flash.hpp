// A simple model of the STM32F4's flash accelerator. docs/measurements/estimator.md gives its
// limits.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>

namespace m4 {

/// Flash is read in lines of 128 bits.
constexpr std::uint32_t line_of(std::uint32_t address) { return address / 16; }
inline constexpr std::uint32_t no_line = 0x80000000;

/// Fully associative; the least recently used line makes room.
template <std::size_t Lines>
class line_cache {
 public:
  line_cache() { newest_first_.fill(no_line); }

  /// Says whether the line was held. Afterwards it is.
  bool touch(std::uint32_t line) {
    const auto place = std::find(newest_first_.begin(), newest_first_.end() - 1, line);
    const bool held = *place == line;
    std::copy_backward(newest_first_.begin(), place, place + 1);
    newest_first_.front() = line;
    return held;
  }

 private:
  std::array<std::uint32_t, Lines> newest_first_{};
};

/// Each call returns the cycles for which the core stalls.
class flash_model {
 public:
  explicit flash_model(std::uint32_t wait_states) : wait_states_(wait_states) {}

  /// The core needs instructions from `line` at cycle `now`.
  std::uint32_t fetch(std::uint32_t line, std::uint64_t now) {
    if (line == current_line_) return 0;
    std::uint32_t stall = 0;
    if (!instructions_.touch(line)) {
      const bool prefetched = line == current_line_ + 1;
      const std::uint64_t ready = prefetched ? prefetch_done_ : now + wait_states_;
      stall = static_cast<std::uint32_t>(std::clamp(ready, now, now + wait_states_) - now);
    }
    current_line_ = line;
    // Entering a line starts the read of the next, which takes a cycle and the wait states.
    prefetch_done_ = now + stall + 1 + wait_states_;
    return stall;
  }

  /// The core loads data from flash.
  std::uint32_t read(std::uint32_t address, std::uint32_t size) {
    std::uint32_t stall = 0;
    for (std::uint32_t line = line_of(address); line <= line_of(address + size - 1); ++line) {
      if (!data_.touch(line)) stall += wait_states_;
    }
    return stall;
  }

 private:
  std::uint32_t wait_states_;
  line_cache<64> instructions_;
  line_cache<8> data_;
  std::uint32_t current_line_ = no_line;
  std::uint64_t prefetch_done_ = 0;
};

}  // namespace m4
