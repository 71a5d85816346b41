// Randomness from the operating system.
#pragma once

#include "hbs/base/bytes.hpp"
#include "hbs/host/os/system.hpp"

namespace hbs::inline HBS_ISA {

/// The `random_source` of the operating system: `getrandom` on Linux, and `BCryptGenRandom` on
/// Windows. It has no fallback, and returns false if that call fails.
inline constexpr auto os_random = [](byte_span out) { return detail::fill_random(out); };

}  // namespace hbs::inline HBS_ISA
