// As much of DER (X.690) as a public key needs. Nothing here descends by itself, so depth is free.
#pragma once

#include <optional>

#include "hbs/base/cursor.hpp"
#include "hbs/encoding/decoder.hpp"

namespace hbs::inline HBS_ISA::detail {

inline constexpr std::uint8_t der_integer = 0x02;
inline constexpr std::uint8_t der_bit_string = 0x03;
inline constexpr std::uint8_t der_octet_string = 0x04;
inline constexpr std::uint8_t der_oid = 0x06;
inline constexpr std::uint8_t der_sequence = 0x30;
inline constexpr std::uint8_t der_context_0 = 0xA0;

/// Takes one element with this tag off the front of `in`, and returns its contents. If there is
/// none, `in` stays as it was.
inline std::optional<decoder> take_der(decoder& in, std::uint8_t tag) {
  decoder rest = in;
  if (rest.size() < 2 || rest.next() != tag) return std::nullopt;
  std::size_t length = rest.next();
  if (length >= 0x80) {
    const std::size_t digits = length - 0x80;
    if (digits > 3 || rest.size() < digits || rest.peek() == 0) return std::nullopt;
    length = 0;
    for (std::size_t i = 0; i < digits; ++i) length = length << 8U | rest.next();
    if (length < 0x80) return std::nullopt;
  }
  if (length > rest.size()) return std::nullopt;
  in = rest;
  return in.take(length);
}

/// The size of an element with under 256 bytes of contents.
constexpr std::size_t der_size(std::size_t length) { return length + (length < 0x80 ? 2 : 3); }

inline void write_der_header(writer& out, std::uint8_t tag, std::size_t length) {
  out.number(tag, 1);
  if (length >= 0x80) out.number(0x81, 1);
  out.number(length, 1);
}

}  // namespace hbs::inline HBS_ISA::detail
