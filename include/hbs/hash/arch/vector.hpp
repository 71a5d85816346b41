// One word in each of many lanes, on the compiler's vector types.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>

#include "hbs/base/attributes.hpp"

namespace hbs::inline HBS_ISA::detail {

template <class Word, std::size_t Lanes>
struct native_vector {
  using type [[gnu::vector_size(sizeof(Word) * Lanes)]] = Word;
};

// No function here has a target of its own: each is inlined into a kernel that has one, and takes
// that kernel's instructions. The struct, and passing by reference, keep the ABI out of it.

/// One register of `Lanes` words.
template <class Word, std::size_t Lanes>
struct alignas(sizeof(Word) * Lanes) vector {
  using word = Word;
  static constexpr std::size_t width = Lanes;

  typename native_vector<Word, Lanes>::type v;

  HBS_INLINE static vector all(Word value) {
#if defined(__clang__)
    return {decltype(v){} + value};
#else
    // Outside a target, gcc turns the line above into one insertion for each lane.
    decltype(v) first{};
    first[0] = value;
    return {__builtin_shuffle(first, decltype(v){})};
#endif
  }

  /// Widens `width` consecutive numbers.
  HBS_INLINE static vector load(const std::uint32_t* numbers) {
    typename native_vector<std::uint32_t, Lanes>::type narrow;
    std::memcpy(&narrow, numbers, sizeof narrow);
    return {__builtin_convertvector(narrow, decltype(v))};
  }

  HBS_INLINE vector operator+(const vector& other) const { return {v + other.v}; }
  HBS_INLINE vector operator^(const vector& other) const { return {v ^ other.v}; }
  HBS_INLINE vector operator&(const vector& other) const { return {v & other.v}; }
  HBS_INLINE vector operator|(const vector& other) const { return {v | other.v}; }
  HBS_INLINE vector operator+(Word value) const { return {v + value}; }
  HBS_INLINE vector operator^(Word value) const { return {v ^ value}; }
  HBS_INLINE vector operator&(Word value) const { return {v & value}; }
  HBS_INLINE vector operator<<(unsigned bits) const { return {v << bits}; }
  HBS_INLINE vector operator>>(unsigned bits) const { return {v >> bits}; }
  HBS_INLINE vector operator~() const { return {~v}; }

  HBS_INLINE friend vector rotate_right(const vector& x, unsigned bits) {
    constexpr unsigned mask = 8 * sizeof(Word) - 1;
    return {x.v >> (bits & mask) | x.v << (-bits & mask)};
  }
};

/// Reverses the bytes of each word, by instructions that every vector unit has.
template <std::size_t Lanes>
HBS_INLINE vector<std::uint32_t, Lanes> reverse_bytes(const vector<std::uint32_t, Lanes>& x) {
  return (rotate_right(x, 8) & 0xFF00FF00U) | (rotate_right(x, 24) & 0x00FF00FFU);
}

/// Two registers in step. A round is one long dependency, and the second fills the gaps in the
/// first.
template <class V>
struct paired {
  using word = typename V::word;
  static constexpr std::size_t width = 2 * V::width;

  V a, b;

  HBS_INLINE static paired all(word value) { return {V::all(value), V::all(value)}; }
  HBS_INLINE static paired load(const std::uint32_t* numbers) {
    return {V::load(numbers), V::load(numbers + V::width)};
  }

  HBS_INLINE paired operator^(const paired& other) const { return {a ^ other.a, b ^ other.b}; }
  HBS_INLINE paired operator|(const paired& other) const { return {a | other.a, b | other.b}; }
  HBS_INLINE paired operator+(const paired& other) const { return {a + other.a, b + other.b}; }
  HBS_INLINE paired operator+(word value) const { return {a + value, b + value}; }
  HBS_INLINE paired operator<<(unsigned bits) const { return {a << bits, b << bits}; }
  HBS_INLINE paired operator>>(unsigned bits) const { return {a >> bits, b >> bits}; }

  HBS_INLINE friend paired rotate_right(const paired& x, unsigned bits) {
    return {rotate_right(x.a, bits), rotate_right(x.b, bits)};
  }
};

}  // namespace hbs::inline HBS_ISA::detail
