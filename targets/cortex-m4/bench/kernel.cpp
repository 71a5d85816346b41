// One call of the fast profile's kernel HBS_KERNEL, less the cost of measuring an empty function.

#include <array>
#include <cstdint>

#include "firmware.hpp"
#include "hbs/experimental.hpp"

namespace {

[[maybe_unused]] void sha256_block(void* /*nothing*/) {
  static std::array<std::uint32_t, 8> state;
  alignas(4) static constexpr hbs::bytes<64> block{};
  hbs::hash_context<hbs::sha256>::blocks(state, block.data(), 1);
}

template <class Hash, class Lane, std::size_t Lanes>
void permute(void* /*nothing*/) {
  static std::array<Lane, Lanes> state;
  hbs::hash_context<Hash>::permute(state);
}

using hbs::experimental::keccak_p800;
[[maybe_unused]] constexpr auto keccak_f1600 = permute<hbs::shake256, std::uint64_t, 25>;
[[maybe_unused]] constexpr auto keccak_p800_22 = permute<keccak_p800<22>, std::uint32_t, 25>;
[[maybe_unused]] constexpr auto keccak_p800_12 = permute<keccak_p800<12>, std::uint32_t, 25>;
[[maybe_unused]] constexpr auto gimli = permute<hbs::experimental::gimli_hash, std::uint32_t, 12>;

}  // namespace

int main() {
  bench::tally one;
  board_cost cost = board_measure(HBS_KERNEL, nullptr);
  cost.cycles -= board_measure([](void* /*nothing*/) {}, nullptr).cycles;
  one.add(cost);
  one.print(one.cycles);
}
