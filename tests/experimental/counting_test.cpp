#include <array>
#include <cstdint>
#include <span>

#include "hbs/experimental.hpp"
#include "hbs/hash/block_engine.hpp"
#include "support/named_key.hpp"

namespace test::counting_test {
namespace {

using hbs::experimental::counting;
using small = hbs::small_profile;

/// Counts what really reaches the compression function, and gives each block one tick.
struct metered {
  static inline std::uint64_t blocks = 0;

  static bool compress(std::array<std::uint32_t, 8>& state, std::span<const std::uint8_t, 64> in) {
    ++blocks;
    hbs::hash_context<hbs::sha256, small>::blocks(state, in.data(), 1);
    return true;
  }

  static void permute(std::array<std::uint32_t, 12>& /*state*/) { ++blocks; }
  static std::uint8_t now() { return static_cast<std::uint8_t>(blocks); }
};

template <std::size_t Rate>
struct metered_sponge {
  struct core : hbs::detail::plain_lanes<std::uint32_t>, metered {};
  template <class Profile>
  using context =
      hbs::detail::sponge<std::uint32_t, 12, Rate, hbs::detail::shake_padding<Rate>, core>;
};

template <class Hash>
void check_lengths() {
  for (std::size_t size = 0; size < 150; ++size) {
    counting<Hash>::counts = {};
    metered::blocks = 0;
    hbs::hash_context<counting<Hash>> context;
    context.update(blob(size));
    blob out(size % 32 + 1);
    static_cast<void>(context.finish(out));
    CHECK(counting<Hash>::counts == hbs::experimental::hash_counts{1, metered::blocks, 0});
  }
}

}  // namespace

TEST_CASE("the counting hash reports the blocks that are really hashed") {
  check_lengths<hbs::sha256_by_block<metered>>();
  check_lengths<metered_sponge<16>>();
  check_lengths<metered_sponge<44>>();
}

TEST_CASE("the counting hash counts a key's calls and blocks and time and changes no byte") {
  using hash = counting<hbs::sha256_by_block<metered>, metered>;
  using scheme = hbs::basic_xmss<hash, 32, 1>;
  metered::blocks = 0;
  const named_key<scheme, hbs::recompute, small> key;
  // Two midstates. Then 67 secrets and 1,005 steps of three calls for each leaf, and 133 parents.
  CHECK(hash::counts.calls == 2 * (67 + 3 * 1005) + 4 * 133);
  const std::uint64_t key_blocks = 2 + 2 * (2 * 67 + 4 * 1005) + 6 * 133;
  CHECK(hash::counts.blocks == key_blocks);
  CHECK(metered::blocks == key_blocks);
  CHECK(hash::counts.ticks == key_blocks);
  CHECK(key.public_key ==
        named_key<scheme::with_hash<watched_hash>, hbs::recompute, small>().public_key);
}

TEST_CASE("the counting hash counts a message once under a search by nonce") {
  using hash = counting<hbs::sha256_by_block<metered>>;
  using scheme = hbs::experimental::xmss_simple<hash, 1>;
  named_key<scheme, hbs::cached<>, small> key;
  blob signature(scheme::signature_size);
  hbs::search_nonce nonce;
  hash::counts = {};
  metered::blocks = 0;
  REQUIRE(key.open().sign_with_nonce(blob(64000), nonce, signature, {.tries = 100}));
  CHECK(hash::counts.blocks == metered::blocks);
  CHECK(metered::blocks < 6000);
}

}  // namespace test::counting_test
