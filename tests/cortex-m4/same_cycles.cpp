// Under the estimator: key generation takes the same cycles whatever the seed.

#include "board.h"
#include "hbs/hbs.hpp"

namespace {

template <class Scheme>
bool is_constant() {
  static hbs::bytes<seed_size(Scheme::params)> seed;
  static bool made = false;
  const auto generate = [](void* /*unused*/) {
    made = static_cast<bool>(
        hbs::key_from_seed(Scheme::params, hbs::tree_cache<Scheme, hbs::recompute>(), seed));
  };
  std::uint32_t first = 0;
  for (const unsigned step : {0U, 0xFFU, 0x35U, 0x9CU}) {
    for (std::size_t i = 0; i < seed.size(); ++i)
      seed[i] = static_cast<std::uint8_t>(step == 0xFF ? step : step * (i + 1));
    const std::uint32_t cycles = board_measure(generate, nullptr).cycles;
    if (step == 0) first = cycles;
    if (!made || cycles == 0 || cycles != first) return false;
  }
  board_print_number(first);
  board_print(" cycles for each of four seeds\n");
  return true;
}

}  // namespace

int main() {
  return is_constant<hbs::basic_lms<hbs::sha256, 32, 1, 4>>() &&
                 is_constant<hbs::basic_lms<hbs::shake256, 24, 1, 2>>() &&
                 is_constant<hbs::basic_xmss<hbs::sha256, 32, 1>>()
             ? 0
             : 1;
}
