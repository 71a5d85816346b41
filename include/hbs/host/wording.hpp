// Bytes and ranges, as messages and names spell them.
#pragma once

#include <string>

#include "hbs/encoding/decoder.hpp"
#include "hbs/store/store.hpp"

namespace hbs::inline HBS_ISA::detail {

inline std::string in_hex(byte_view data) {
  std::string text;
  for (const std::uint8_t byte : data) text += {hex_digits[byte / 16], hex_digits[byte % 16]};
  return text;
}

inline std::string part_in_hex(std::uint64_t part) {
  bytes<8> number;
  store_be(number.data(), part);
  return in_hex(number);
}

}  // namespace hbs::inline HBS_ISA::detail

namespace hbs::inline HBS_ISA {

/// Spells out a range for a person, as "indexes 4 to 31", "index 4" or "no indexes". It comes with
/// `<hbs/host.hpp>`.
inline std::string to_string(index_range range) {
  if (range.size() == 0) return "no indexes";
  if (range.size() == 1) return "index " + std::to_string(range.next);
  return "indexes " + std::to_string(range.next) + " to " + std::to_string(range.end - 1);
}

}  // namespace hbs::inline HBS_ISA
