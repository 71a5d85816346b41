// As much of DER (X.690) as a SubjectPublicKeyInfo needs.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

#include "hbs/base/cursor.hpp"

namespace hbs::detail {

inline constexpr std::uint8_t der_bit_string = 0x03;
inline constexpr std::uint8_t der_oid = 0x06;
inline constexpr std::uint8_t der_sequence = 0x30;

/// Takes one element with this tag off the front of `in`, and returns its contents.
inline std::optional<byte_view> take_der(byte_view& in, std::uint8_t tag) {
  if (in.size() < 2 || in[0] != tag) return std::nullopt;
  std::size_t length = in[1];
  std::size_t header = 2;
  if (length >= 0x80) {
    header += length - 0x80;
    if (header < 3 || header > 5 || in.size() < header || in[2] == 0) return std::nullopt;
    length = 0;
    for (std::size_t i = 2; i < header; ++i) length = length << 8U | in[i];
    if (length < 0x80) return std::nullopt;
  }
  if (length > in.size() - header) return std::nullopt;
  const byte_view contents = in.subspan(header, length);
  in = in.subspan(header + length);
  return contents;
}

/// The size of an element with under 256 bytes of contents.
constexpr std::size_t der_size(std::size_t length) { return length + (length < 0x80 ? 2 : 3); }

inline void write_der_header(writer& out, std::uint8_t tag, std::size_t length) {
  out.number(tag, 1);
  if (length >= 0x80) out.number(0x81, 1);
  out.number(length, 1);
}

}  // namespace hbs::detail
