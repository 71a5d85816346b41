// The Armv7-M memory protection unit, for writes and for execution. Reads are not checked.
#pragma once

#include <array>
#include <cstdint>

namespace m4 {

/// Who may make an access.
enum class permission : std::uint8_t { nobody, privileged, anybody };

class mpu {
 public:
  /// Ignores the addresses of other registers.
  void write(std::uint32_t address, std::uint32_t value) {
    if (address == ctrl) control_ = value;
    const bool selects = address == rnr || (address == rbar && (value & rbar_valid) != 0);
    if (selects) selected_ = value % region_count;
    if (address == rbar) regions_[selected_].base = value;
    if (address == rasr) regions_[selected_].attributes = value;
  }

  [[nodiscard]] permission to_write(std::uint32_t address) const {
    using enum permission;
    constexpr std::array by_field{nobody, privileged, privileged, anybody,
                                  nobody, nobody,     nobody,     nobody};
    return decide(address, [&](const region& found) { return by_field[found.access_field()]; });
  }

  [[nodiscard]] permission to_execute(std::uint32_t address) const {
    using enum permission;
    constexpr std::array by_field{nobody, privileged, anybody, anybody,
                                  nobody, privileged, anybody, anybody};
    return decide(address, [&](const region& found) {
      return (found.attributes & rasr_xn) != 0 ? nobody : by_field[found.access_field()];
    });
  }

 private:
  static constexpr std::uint32_t ctrl = 0xE000ED94;
  static constexpr std::uint32_t rnr = 0xE000ED98;
  static constexpr std::uint32_t rbar = 0xE000ED9C;
  static constexpr std::uint32_t rasr = 0xE000EDA0;
  static constexpr std::uint32_t ctrl_enable = 1U;
  static constexpr std::uint32_t ctrl_privdefena = 1U << 2U;
  static constexpr std::uint32_t rbar_valid = 1U << 4U;
  static constexpr std::uint32_t rasr_xn = 1U << 28U;
  static constexpr std::uint32_t region_count = 8;

  struct region {
    std::uint32_t base = 0;
    std::uint32_t attributes = 0;

    [[nodiscard]] std::uint32_t access_field() const { return attributes >> 24U & 7U; }

    [[nodiscard]] bool covers(std::uint64_t address) const {
      const std::uint32_t size_bits = (attributes >> 1U & 31U) + 1;
      const bool enabled = (attributes & 1U) != 0;
      if (!enabled || (address ^ base) >> size_bits != 0) return false;
      // From 256 bytes up, each eighth of a region can be switched off.
      return size_bits < 8 || (attributes >> (8 + (address >> (size_bits - 3)) % 8) & 1U) == 0;
    }
  };

  /// The highest region that covers the address decides.
  template <class Rule>
  [[nodiscard]] permission decide(std::uint32_t address, const Rule& rule) const {
    if ((control_ & ctrl_enable) == 0) return permission::anybody;
    for (std::uint32_t number = region_count; number-- != 0;) {
      if (regions_[number].covers(address)) return rule(regions_[number]);
    }
    return (control_ & ctrl_privdefena) != 0 ? permission::privileged : permission::nobody;
  }

  std::array<region, region_count> regions_{};
  std::uint32_t selected_ = 0;
  std::uint32_t control_ = 0;
};

}  // namespace m4
