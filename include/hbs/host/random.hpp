// Randomness from the operating system.
#pragma once

#include "hbs/base/bytes.hpp"
#include "hbs/host/os/system.hpp"

namespace hbs::inline HBS_ISA {

/// A random_source: getrandom on Linux, and BCryptGenRandom on Windows. It has no fallback.
inline constexpr auto os_random = [](byte_span out) { return detail::fill_random(out); };

}  // namespace hbs::inline HBS_ISA
