#include <set>

#include "support/named_key.hpp"
#include "support/plain.hpp"

namespace test::policy_test {
namespace {

template <class Tweak, class Compression, unsigned Bits>
std::uint64_t check_combination() {
  using scheme = hbs::basic_xmss<hbs::sha256, 24, 5, 1, Tweak, Compression, Bits>;
  named_key<scheme> key;
  const auto code = static_cast<std::uint32_t>(number_at(key.public_key, 0));
  const plain::xmss_set set{"SHA256",
                            24,
                            5,
                            1,
                            code,
                            Bits,
                            std::is_same_v<Tweak, hbs::bitmask_tweak>,
                            std::is_same_v<Compression, hbs::l_tree>};
  const blob message = text("policies");
  const auto expected = plain::sign_xmss(set, key.seed, 21, message, plain::paths::real);
  CHECK(key.public_key == expected.public_key);
  CHECK(sign_with(key.open(21), message).signature == expected.signature);
  CHECK(hbs::verify<scheme, hbs::small_profile>(key.public_key, message, expected.signature) ==
        hbs::verdict::valid);
  CHECK(key.verify(message, flipped(expected.signature, 100)) == hbs::verdict::invalid);
  CHECK(code >= 0xDDDDDDDD);
  return code;
}

template <class Standard>
void check_own_hash(const std::string& aliases) {
  using scheme = typename Standard::template with_hash<watched_hash>;
  watched_hash::reset();
  named_key<scheme> key;
  const blob message = text("my own hash");
  const auto expected = plain::sign(aliases, key.seed, 3, message, plain::paths::real);
  CHECK(key.public_key == expected.public_key);
  CHECK(sign_with(key.open(3), message).signature == expected.signature);

  watched_hash::reset();
  REQUIRE(key.verify(message, expected.signature) == hbs::verdict::valid);
  const std::uint64_t calls = watched_hash::calls;
  REQUIRE(calls > 100);
  for (std::uint64_t call = 1; call <= calls; call += 1 + calls / 300) {
    watched_hash::reset();
    watched_hash::fail_at = call;
    REQUIRE(key.verify(message, expected.signature) == hbs::verdict::hash_failed);
  }
  watched_hash::reset();
}

/// All that the L-tree keeps from one chain end to the next.
template <std::size_t N, unsigned Bits>
constexpr std::size_t l_tree_bytes() {
  using tree = hbs::detail::xmss_tree<hbs::sha256, N, hbs::small_profile, Bits>;
  static_assert(tree::chain_batch == 1, "chain ends would wait outside the L-tree");
  return sizeof(typename hbs::detail::leaf_hasher<tree, hbs::detail::one_lane>::compressor);
}

}  // namespace

TEST_CASE("the L-tree holds at most ceil(log2 len) nodes") {
  STATIC_REQUIRE(l_tree_bytes<32, 1>() <= 9 * 32);   // len = 265
  STATIC_REQUIRE(l_tree_bytes<32, 2>() <= 8 * 32);   // 133
  STATIC_REQUIRE(l_tree_bytes<32, 4>() <= 7 * 32);   // 67
  STATIC_REQUIRE(l_tree_bytes<32, 16>() <= 5 * 32);  // 18
  STATIC_REQUIRE(l_tree_bytes<24, 4>() <= 6 * 24);   // 51
  STATIC_REQUIRE(l_tree_bytes<24, 14>() <= 4 * 24);  // 16, where the logarithm is whole
}

TEST_CASE("tweak and compression combine freely and each combination has its own code") {
  const std::set<std::uint64_t> codes{check_combination<hbs::prefix_tweak, hbs::single_hash, 4>(),
                                      check_combination<hbs::prefix_tweak, hbs::l_tree, 3>(),
                                      check_combination<hbs::bitmask_tweak, hbs::single_hash, 4>()};
  CHECK(codes.size() == 3);
}

TEST_CASE("a user's hash policy works in both families and fails closed") {
  using level = hbs::lms_sha256_m24_h5_w1;
  check_own_hash<hbs::hss<level, level>>("lms_sha256_m24_h5_w1,lms_sha256_m24_h5_w1");
  check_own_hash<hbs::xmssmt_sha2_20_4_192>("xmssmt_sha2_20_4_192");
}

TEST_CASE("a verdict is no boolean and valid is far from every other") {
  STATIC_REQUIRE(!std::is_convertible_v<hbs::verdict, bool>);
  const auto valid = static_cast<std::uint32_t>(hbs::verdict::valid);
  for (std::uint32_t other = 0; other <= static_cast<std::uint32_t>(hbs::verdict::already_finished);
       ++other) {
    CHECK(std::popcount(valid ^ other) > 8);
  }
}

}  // namespace test::policy_test
