// One call of the fast profile's kernel HBS_KERNEL.

#include <array>
#include <cstdint>

#include "firmware.hpp"
#include "hbs/verify.hpp"

namespace {

[[maybe_unused]] void sha256_block(void* /*nothing*/) {
  static std::array<std::uint32_t, 8> state;
  hbs::hash_context<hbs::sha256>::blocks(state, bench_samples, 1);
}

[[maybe_unused]] void keccak_f1600(void* /*nothing*/) {
  static std::array<std::uint64_t, 25> state;
  hbs::hash_context<hbs::shake256>::permute(state);
}

}  // namespace

int main() {
  bench::tally one;
  one.add(board_measure(HBS_KERNEL, nullptr));
  one.print(one.cycles);
}
