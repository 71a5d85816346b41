// Speed against size.
#pragma once

#include <concepts>

#include "hbs/base/attributes.hpp"

namespace hbs::inline HBS_ISA {
/// The fastest kernels that the machine has.
struct fast_profile {
  static constexpr bool fast = true;
};

/// The least code and stack.
struct small_profile {
  static constexpr bool fast = false;
};

#if defined(__OPTIMIZE_SIZE__)
using default_profile = small_profile;
#else
/// What every `Profile` template argument defaults to: small under -Os, otherwise fast.
using default_profile = fast_profile;
#endif

/// One of the two above.
template <class T>
concept profile = requires {
  { T::fast } -> std::convertible_to<bool>;
};

}  // namespace hbs::inline HBS_ISA
