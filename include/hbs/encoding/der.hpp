// The tags and lengths of DER (X.690), and as much reading as a public key needs. Nothing here
// descends by itself, so depth is free. container/der_reader.hpp reads the larger structures.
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

/// Takes a definite length off the front of `in`, and refuses one that is longer than what follows.
/// DER allows only the shortest spelling, and BER any.
template <std::size_t MostDigits, class Cursor>
HBS_INLINE bool take_der_length(Cursor& in, bool only_shortest, std::size_t& length) {
  length = in.next();
  if (length >= 0x80) {
    const std::size_t digits = length - 0x80;
    if (digits > MostDigits || in.size() < digits || (only_shortest && in.peek() == 0))
      return false;
    length = 0;
    for (std::size_t i = 0; i < digits; ++i) length = length << 8U | in.next();
    if (only_shortest && length < 0x80) return false;
  }
  return length <= in.size();
}

/// Takes one element with this tag off the front of `in`, and returns its contents. If there is
/// none, `in` stays as it was.
inline std::optional<decoder> take_der(decoder& in, std::uint8_t tag) {
  decoder rest = in;
  std::size_t length = 0;
  if (rest.size() < 2 || rest.next() != tag || !take_der_length<3>(rest, true, length))
    return std::nullopt;
  in = rest;
  return in.take(length);
}

/// How many bytes follow the first one of a length. `Length` is as narrow as the caller can make
/// it, since a narrow one takes less code.
template <std::unsigned_integral Length>
constexpr std::size_t der_length_digits(Length length) {
  std::size_t digits = 1;
  while (digits < sizeof(Length) && length >> 8 * digits != 0) ++digits;
  return length < 0x80 ? 0 : digits;
}

/// The size of an element with this many bytes of contents.
template <std::unsigned_integral Length>
constexpr Length der_size(Length length) {
  return static_cast<Length>(2 + der_length_digits(length) + length);
}

template <std::unsigned_integral Length>
void write_der_header(writer& out, std::uint8_t tag, Length length) {
  const std::size_t digits = der_length_digits(length);
  out.number(tag, 1);
  if (digits != 0) out.number(0x80 + digits, 1);
  out.number(length, greater<std::size_t>(digits, 1));
}

}  // namespace hbs::inline HBS_ISA::detail
