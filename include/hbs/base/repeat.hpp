// Counted loops that are unrolled, or not, whatever the optimiser would choose.
#pragma once

#include <cstddef>
#include <utility>

#include "hbs/base/attributes.hpp"

namespace hbs::inline HBS_ISA::detail {

template <class Body, std::size_t... I>
HBS_INLINE constexpr void unroll(const Body& body, std::index_sequence<I...> /*indexes*/) {
  (body(I), ...);
}

/// Calls body(0) to body(Count - 1).
template <std::size_t Count, bool Unrolled = true, class Body>
HBS_INLINE constexpr void repeat(const Body& body) {
  if constexpr (Unrolled) {
    unroll(body, std::make_index_sequence<Count>{});
  } else {
    for (std::size_t i = 0; i < Count; ++i) body(i);
  }
}

}  // namespace hbs::inline HBS_ISA::detail
