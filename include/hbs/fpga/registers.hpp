// The registers of the APB wrapper in targets/fpga, and how bytes go through them.
#pragma once

#include <concepts>
#include <cstdint>

#include "hbs/base/bytes.hpp"

/// The drivers of the hardware cores, in `<hbs/fpga/verify.hpp>` and `<hbs/fpga/signer.hpp>`.
namespace hbs::inline HBS_ISA::fpga {

/// Gives access to a core's 32-bit registers, through `read(offset)` and `write(offset, value)`.
/// The offsets are in bytes.
template <class Bus>
concept register_bus = requires(Bus bus, std::uint32_t offset, std::uint32_t value) {
  { bus.read(offset) } -> std::same_as<std::uint32_t>;
  bus.write(offset, value);
};

/// The `register_bus` for a core that is mapped into memory.
struct mapped_bus {
  /// Returns the register at `offset` bytes from `base`.
  [[nodiscard]] std::uint32_t read(std::uint32_t offset) const { return base[offset / 4]; }
  /// Writes the register at `offset` bytes from `base`.
  void write(std::uint32_t offset, std::uint32_t value) const { base[offset / 4] = value; }

  volatile std::uint32_t* base;  ///< The address of the core's first register.
};

}  // namespace hbs::inline HBS_ISA::fpga

namespace hbs::inline HBS_ISA::detail::apb {

inline constexpr std::uint32_t info = 0x00;
inline constexpr std::uint32_t command = 0x04;
inline constexpr std::uint32_t flags = 0x08;
inline constexpr std::uint32_t input = 0x0C;
inline constexpr std::uint32_t last = 0x10;
inline constexpr std::uint32_t output = 0x14;
inline constexpr std::uint32_t index = 0x18;
inline constexpr std::uint32_t answer = 0x1C;

// The bits of `flags`.
inline constexpr std::uint32_t ready = 1U << 0U;
inline constexpr std::uint32_t wants_input = 1U << 1U;
inline constexpr std::uint32_t wants_signature = 1U << 2U;
inline constexpr std::uint32_t wants_message = 1U << 3U;
inline constexpr std::uint32_t has_output = 1U << 4U;
inline constexpr std::uint32_t wants_store = 1U << 5U;
inline constexpr std::uint32_t has_key = 1U << 6U;
inline constexpr std::uint32_t refused = 1U << 7U;

// A signer's commands.
inline constexpr std::uint32_t load = 1;
inline constexpr std::uint32_t sign = 2;
inline constexpr std::uint32_t skip = 3;
inline constexpr std::uint32_t stored = 4;
inline constexpr std::uint32_t wipe = 5;

constexpr bool is_core(std::uint32_t its_info, bool is_signer) {
  return its_info >> 24U == 'h' && (its_info & 1U) == (is_signer ? 1U : 0U);
}

/// Sends the next word of `rest`, or its end, which has up to three bytes and their number.
/// Returns true if it sent a whole word, and false if it sent the end.
template <class Bus>
HBS_INLINE bool send_word(Bus& bus, byte_view& rest) {
  if (rest.size() >= 4) {
    bus.write(input, load_be<std::uint32_t>(rest.data()));
    rest = rest.subspan(4);
    return true;
  }
  auto word = static_cast<std::uint32_t>(rest.size());
  for (std::size_t i = 0; i < rest.size(); ++i) word |= std::uint32_t{rest[i]} << (24 - 8 * i);
  bus.write(last, word);
  rest = {};
  return false;
}

}  // namespace hbs::inline HBS_ISA::detail::apb
