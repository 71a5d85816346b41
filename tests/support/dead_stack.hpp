// Reading what finished calls have left on the stack.
#pragma once

#include <array>
#include <cstring>

#include "hbs/base/secret.hpp"

namespace test {

/// Copies the `Depth` bytes below the caller's frame to `into`, and then clears them.
template <std::size_t Depth>
[[gnu::noinline]] void take_dead_stack(void* into) {
  std::array<std::uint8_t, Depth> dead;
  __asm__ volatile("" : : "r"(dead.data()) : "memory");
  std::memcpy(into, dead.data(), Depth);
  hbs::detail::wipe(dead.data(), Depth);
}

}  // namespace test
