// Randomness from the operating system.
#pragma once

#include <sys/random.h>

#include <cstddef>

#include "hbs/base/bytes.hpp"
#include "hbs/host/descriptor.hpp"

namespace hbs::inline HBS_ISA {

/// A random_source. It waits until the kernel's generator is seeded, and has no fallback.
inline constexpr auto os_random = [](byte_span out) {
  while (!out.empty()) {
    const auto got =
        detail::retry_interrupted([&] { return ::getrandom(out.data(), out.size(), 0); });
    if (got <= 0) return false;
    out = out.subspan(static_cast<std::size_t>(got));
  }
  return true;
};

}  // namespace hbs::inline HBS_ISA
