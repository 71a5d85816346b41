// Word operations that a round function needs beyond the built-in operators.
#pragma once

#include <concepts>

#include "hbs/base/attributes.hpp"

namespace hbs::inline HBS_ISA::detail {

// hash/arch/vector.hpp overloads these for vectors, so one round template serves both.

template <std::unsigned_integral Word>
HBS_INLINE constexpr Word rotate_right(Word x, unsigned bits) {
  constexpr unsigned mask = 8 * sizeof(Word) - 1;
  return x >> (bits & mask) | x << (-bits & mask);
}

}  // namespace hbs::inline HBS_ISA::detail
