// Word operations that a round function needs beyond the built-in operators.
#pragma once

#include <concepts>
#include <cstddef>

#include "hbs/base/attributes.hpp"

namespace hbs::detail {

// hash/arch/ overloads these for vectors, so one round template serves both.

template <std::unsigned_integral Word>
HBS_INLINE constexpr Word rotate_right(Word x, unsigned bits) {
  constexpr unsigned mask = 8 * sizeof(Word) - 1;
  return x >> (bits & mask) | x << (-bits & mask);
}

template <class V>
HBS_INLINE constexpr V parity(const V& x, const V& y, const V& z) {
  return x ^ y ^ z;
}

template <class V>
HBS_INLINE constexpr V choose(const V& x, const V& y, const V& z) {
  return z ^ (x & (y ^ z));
}

template <class V>
HBS_INLINE constexpr V majority(const V& x, const V& y, const V& z) {
  return (x & y) | (z & (x | y));
}

/// Marks a partial sum that the compiler should not regroup.
template <class V>
HBS_INLINE constexpr V grouped(const V& sum) {
  return sum;
}

/// Whether a round on a lone `V` waits for its own results, so that a shorter chain of additions is
/// worth more of them.
template <class V>
inline constexpr bool is_latency_bound = false;

/// How many registers in step make a `V`. `group(x, i)` is one of them.
template <class V>
inline constexpr std::size_t groups_in = 1;

template <class V>
HBS_INLINE constexpr V& group(V& x, std::size_t /*which*/) {
  return x;
}

}  // namespace hbs::detail
