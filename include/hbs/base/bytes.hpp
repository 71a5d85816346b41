// Byte strings, and integers in them. Nearly every header builds on this one, and relies on it for
// the standard headers below.
#pragma once

#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>
#include <string_view>
#include <type_traits>
#include <utility>

#include "hbs/base/repeat.hpp"

namespace hbs::inline HBS_ISA {

/// A view of bytes to read. It does not own them.
using byte_view = std::span<const std::uint8_t>;
/// A view of bytes to write. It does not own them.
using byte_span = std::span<std::uint8_t>;
/// A byte string of fixed length.
template <std::size_t N>
using bytes = std::array<std::uint8_t, N>;

/// Views the characters of a string as bytes. It copies nothing, so the string must outlive the
/// view.
inline byte_view bytes_of(std::string_view text HBS_LIFETIME_BOUND) {
  return {reinterpret_cast<const std::uint8_t*>(text.data()), text.size()};
}

namespace detail {

// <algorithm> would add a fifth to the time that a verifier takes to compile.
template <class T>
HBS_INLINE constexpr T lesser(T a, T b) {
  return b < a ? b : a;
}

template <class T>
HBS_INLINE constexpr T greater(T a, T b) {
  return a < b ? b : a;
}

/// Does what std::bit_width does. That one can be shared with a file that was built for LZCNT, an
/// instruction which an older CPU runs without a fault, and with another result.
HBS_INLINE constexpr unsigned bit_width(std::uint32_t x) {
#if defined(__GNUC__)
  return x == 0 ? 0 : 32 - static_cast<unsigned>(__builtin_clz(x));
#else
  unsigned width = 0;
  for (; x != 0; x >>= 1U) ++width;
  return width;
#endif
}

HBS_INLINE constexpr std::uint32_t bit_floor(std::uint32_t x) {
  return x == 0 ? 0 : std::uint32_t{1} << (bit_width(x) - 1);
}

/// hash/arch/vector.hpp overloads this for vectors, so one round template serves both.
template <std::unsigned_integral Word>
HBS_INLINE constexpr Word rotate_right(Word x, unsigned bits) {
  constexpr unsigned mask = 8 * sizeof(Word) - 1;
  return x >> (bits & mask) | x << (-bits & mask);
}

template <class Word, std::size_t Size = sizeof(Word)>
HBS_INLINE constexpr Word load_be(const std::uint8_t* in) {
  if constexpr (Size == 1) {
    return in[0];
  } else {
    return static_cast<Word>(load_be<Word, Size - 1>(in) << 8U | Word{in[Size - 1]});
  }
}

template <class Word, std::size_t Size = sizeof(Word)>
HBS_INLINE constexpr Word load_le(const std::uint8_t* in) {
  if constexpr (Size == 1) {
    return in[0];
  } else {
    return static_cast<Word>(load_le<Word, Size - 1>(in + 1) << 8U | Word{in[0]});
  }
}

template <class Word>
HBS_INLINE constexpr void store_be(std::uint8_t* out, Word value) {
  const auto byte = [value](std::size_t i) HBS_INLINE_LAMBDA {
    return static_cast<std::uint8_t>(value >> 8 * (sizeof(Word) - 1 - i));
  };
  if (std::is_constant_evaluated()) {
    for (std::size_t i = 0; i < sizeof(Word); ++i) out[i] = byte(i);
    return;
  }
#if defined(__GNUC__) && __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__
  // Of a word that was just loaded, gcc would move each byte by itself.
  if constexpr (sizeof(Word) == 4) {
    const std::uint32_t reversed = __builtin_bswap32(value);
    std::memcpy(out, &reversed, sizeof reversed);
    return;
  }
#endif
  bytes<sizeof(Word)> encoded;
  repeat<sizeof(Word)>([&](std::size_t i) HBS_INLINE_LAMBDA { encoded[i] = byte(i); });
  std::memcpy(out, encoded.data(), sizeof(Word));
}

template <class Word>
HBS_INLINE void store_le(std::uint8_t* out, Word value) {
  bytes<sizeof(Word)> encoded;
  repeat<sizeof(Word)>([&](std::size_t i) HBS_INLINE_LAMBDA {
    encoded[i] = static_cast<std::uint8_t>(value >> 8 * i);
  });
  std::memcpy(out, encoded.data(), sizeof(Word));
}

/// Copies all of `from` to the start of `to`, which the caller knows to be long enough.
HBS_INLINE void copy(byte_view from, byte_span to) {
  HBS_ASSERT(from.size() <= to.size());
  if (!from.empty()) std::memcpy(to.data(), from.data(), from.size());
}

template <std::size_t N>
HBS_INLINE bytes<N> first_bytes(byte_view from) {
  HBS_ASSERT(from.size() >= N);
  bytes<N> out;
  copy(from.first(N), out);
  return out;
}

/// Takes the same time wherever the strings differ.
HBS_INLINE bool equal(byte_view a, byte_view b) {
  if (a.size() != b.size()) return false;
  unsigned difference = 0;
  for (std::size_t i = 0; i < a.size(); ++i) difference |= static_cast<unsigned>(a[i] ^ b[i]);
  return difference == 0;
}

inline bool begins_with(byte_view data, byte_view start) {
  return data.size() >= start.size() && equal(data.first(start.size()), start);
}

/// Storage seen as consecutive N-byte nodes.
template <std::size_t N>
HBS_INLINE std::span<bytes<N>> as_nodes(byte_span storage) {
  static_assert(sizeof(bytes<N>) == N && alignof(bytes<N>) == 1);
  return {reinterpret_cast<bytes<N>*>(storage.data()), storage.size() / N};
}

template <std::size_t N>
HBS_INLINE const bytes<N>& node_at(const std::uint8_t* in) {
  return *reinterpret_cast<const bytes<N>*>(in);
}

/// The inverse of as_nodes.
template <std::size_t N, std::size_t Extent>
HBS_INLINE byte_span flatten(std::span<bytes<N>, Extent> nodes) {
  return {reinterpret_cast<std::uint8_t*>(nodes.data()), nodes.size() * N};
}

}  // namespace detail
}  // namespace hbs::inline HBS_ISA
