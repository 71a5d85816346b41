// The verifier of the set HBS_SET, as a bootloader would have it. It is also linked alone, for its
// size.
#pragma once

#include "hbs/verify.hpp"

struct verification {
  hbs::byte_view public_key;
  hbs::byte_view message;
  hbs::byte_view signature;
  hbs::verdict answer;
};

/// Takes a `verification`.
extern "C" void bench_verify(void* job);
