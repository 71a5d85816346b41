// Work on secrets leaves the same dead stack whatever the seed is. So each wipe reaches as deep
// as the lanes did, and also clears the values in the middle of a chain.

#include <array>
#include <cstring>
#include <vector>

#include "hbs/hbs.hpp"
#include "support/backends.hpp"
#include "support/catch.hpp"
#include "support/data.hpp"
#include "support/dead_stack.hpp"

namespace test::wipe_depth_test {
namespace {

using dead_stack = std::array<std::uint32_t, 16384>;

/// Registers are not wiped, and the call that wipes may save some below its work.
constexpr std::size_t saved_registers = 4;

/// Counts the words of the dead stack that depend on the first 24 bytes of `seed`, leaving out the
/// nearest `ignored` bytes.
template <class Work>
[[gnu::noinline]] std::size_t words_left_by(blob& seed, const Work& work, std::size_t ignored = 0) {
  static std::array<dead_stack, 2> dead;
  // The first run is not compared, since the dynamic linker may use the stack in it.
  for (std::size_t run = 0; run < 3; ++run) {
    for (std::size_t i = 0; i < 24; ++i) seed[i] += 77;
    take_dead_stack<sizeof(dead_stack)>(dead[run % 2].data());
    work();
    take_dead_stack<sizeof(dead_stack)>(dead[run % 2].data());
  }
  std::size_t count = 0;
  for (std::size_t i = 0; i < dead[0].size() - ignored / 4; ++i)
    count += dead[0][i] != dead[1][i] ? 1U : 0U;
  return count;
}

template <class Scheme>
void check_wiped() {
  using namespace hbs::detail;
  using tree = tree_of<Scheme, hbs::fast_profile>;
  blob seed = seeded().bytes(seed_size(Scheme::params));
  typename tree::node digest;
  copy(seeded(2).bytes(tree::n), digest);
  std::vector<typename tree::node> out(Scheme::params.trees[0].chains());
  const auto left_by = [&](std::size_t ignored, const auto& use) {
    const auto work = [&]() HBS_NOINLINE_LAMBDA {
      auto at = linking_of<tree>::template derive_tree<tree>(Scheme::params, seed, 0, 0);
      use(at);
      return true;
    };
    return words_left_by(seed, [&] { then_wipe<tree>(work); }, ignored);
  };
  const auto sign = [&](auto& at) { sign_digest(at.tree, *at.key, 0, digest, std::span(out)); };
  on_each_backend([&] {
    CHECK(left_by(0, sign) <= saved_registers);
    for (const std::size_t count : {1U, 32U}) {
      const auto make = [&](auto& at) {
        make_leaves(at.tree, *at.key, 0, std::span(out).first(count));
      };
      // The frame of make_leaves keeps the ends of one key's chains, which are public.
      CHECK(left_by(tree::chain_batch * (tree::n + 4) + 6144, make) <= saved_registers);
    }
  });
}

}  // namespace

TEST_CASE("the dead stack does not depend on the seed after signing or making leaves") {
  if (HBS_INSTRUMENTED != 0) {
    skip("a sanitizer or an emulator may change what is on the stack");
    return;
  }
  blob seed(32);
  const auto leak = [&]() HBS_NOINLINE_LAMBDA {
    hbs::bytes<1024> frame;
    std::memcpy(frame.data(), seed.data(), seed.size());
    __asm__ volatile("" : : "r"(frame.data()) : "memory");
  };
  REQUIRE(words_left_by(seed, leak) > saved_registers);
  check_wiped<hbs::lms_sha256_m32_h5_w1>();
  check_wiped<hbs::lms_sha256_m24_h5_w4>();
  check_wiped<hbs::lms_sha256_m32_h5_w8>();
  check_wiped<hbs::lms_shake_m32_h5_w4>();
  check_wiped<hbs::xmss_sha2_10_256>();
  check_wiped<hbs::xmss_sha2_10_512>();
}

}  // namespace test::wipe_depth_test
