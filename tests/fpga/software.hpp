// What the library does, for the hardware to be compared with.
#pragma once

#include "bench.hpp"
#include "support/named_key.hpp"

namespace test {

template <unsigned Height, unsigned DigitBits = 4>
using short_xmss =
    hbs::basic_xmss<hbs::sha256, 32, Height, 1, hbs::bitmask_tweak, hbs::l_tree, DigitBits>;

template <class Scheme>
using software_key = named_key<Scheme, hbs::cached<0>, hbs::small_profile>;

/// Registers start at random, and every port stalls in one cycle of four.
inline fpga::conditions rough(int seed = 1) { return {.seed = seed, .stall_percent = 25}; }

/// The cycles are the same on every machine, and may grow by 2% before the figure must be changed.
inline void check_cycles(std::uint64_t measured, std::uint64_t recorded) {
  CAPTURE(measured);
  CHECK(measured <= recorded + recorded / 50);
  CHECK(measured >= recorded - recorded / 50);
}

}  // namespace test
