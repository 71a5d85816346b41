// The one part of the Armv7-M memory protection unit that a campaign needs: execute-never.
#pragma once

#include <array>
#include <cstdint>

namespace m4 {

class mpu {
 public:
  /// Ignores the addresses of other registers.
  void write(std::uint32_t address, std::uint32_t value) {
    if (address == ctrl) enabled_ = (value & 1U) != 0;
    const bool selects = address == rnr || (address == rbar && (value & rbar_valid) != 0);
    if (selects) selected_ = value % region_count;
    if (address == rbar) regions_[selected_].base = value;
    if (address == rasr) regions_[selected_].attributes = value;
  }

  [[nodiscard]] bool forbids_execution(std::uint32_t address) const {
    bool never = false;
    for (const region& each : regions_) {  // The last that covers it decides.
      if (each.covers(address)) never = (each.attributes & rasr_xn) != 0;
    }
    return enabled_ && never;
  }

 private:
  static constexpr std::uint32_t ctrl = 0xE000ED94;
  static constexpr std::uint32_t rnr = 0xE000ED98;
  static constexpr std::uint32_t rbar = 0xE000ED9C;
  static constexpr std::uint32_t rasr = 0xE000EDA0;
  static constexpr std::uint32_t rbar_valid = 1U << 4U;
  static constexpr std::uint32_t rasr_xn = 1U << 28U;
  static constexpr std::uint32_t region_count = 8;

  struct region {
    std::uint32_t base = 0;
    std::uint32_t attributes = 0;

    [[nodiscard]] bool covers(std::uint64_t address) const {
      const std::uint32_t size_bits = (attributes >> 1U & 31U) + 1;
      const bool enabled = (attributes & 1U) != 0;
      if (!enabled || (address ^ base) >> size_bits != 0) return false;
      // From 256 bytes up, each eighth of a region can be switched off.
      return size_bits < 8 || (attributes >> (8 + (address >> (size_bits - 3)) % 8) & 1U) == 0;
    }
  };

  std::array<region, region_count> regions_{};
  std::uint32_t selected_ = 0;
  bool enabled_ = false;
};

}  // namespace m4
