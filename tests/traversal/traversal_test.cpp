#include <algorithm>

#include "support/named_key.hpp"

namespace test::traversal_test {
namespace {

template <unsigned Height>
using tiny_lms = hbs::basic_lms<hbs::sha256, 24, Height, 2>;
using three_levels = hbs::hss<tiny_lms<2>, tiny_lms<3>, tiny_lms<4>>;
using three_layers = hbs::basic_xmss<hbs::sha256, 24, 6, 3>;

blob message_at(std::uint64_t index) { return big_endian(index, 8); }

/// Uses up a key with one signer.
template <class Scheme, class Traversal>
std::vector<blob> whole_key() {
  named_key<Scheme, Traversal> key;
  auto signer = key.open();
  std::vector<blob> signatures;
  for (std::uint64_t index = 0; index < Scheme::params.capacity(); ++index) {
    INFO("index " << index);
    REQUIRE(signer.remaining() == Scheme::params.capacity() - index);
    const outcome made = sign_with(signer, message_at(index));
    REQUIRE(made.status == hbs::status::ok);
    REQUIRE(!made.rebuilt);
    REQUIRE(key.verify(message_at(index), made.signature) == hbs::verdict::valid);
    signatures.push_back(made.signature);
  }
  CHECK(signer.remaining() == 0);
  CHECK(sign_with(signer, {}).status == hbs::status::exhausted);
  CHECK(sign_with(signer, {}).status == hbs::status::exhausted);
  return signatures;
}

template <class Scheme, class Traversal>
void check_against(const std::vector<blob>& expected) {
  const auto matches = [&](auto& key, std::uint64_t index) {
    INFO("index " << index);
    // Without the self-check, so that a wrong path would get out.
    const outcome made = sign_with(key.open(index), message_at(index), {.self_check = false});
    REQUIRE((made.signature == expected[static_cast<std::size_t>(index)]));
    return made.rebuilt;
  };
  CHECK((whole_key<Scheme, Traversal>() == expected));

  named_key<Scheme, Traversal> reopened;
  for (std::uint64_t index = 0; index < expected.size(); ++index) CHECK(!matches(reopened, index));

  seeded random;
  for (std::uint64_t index = 0; index < expected.size(); ++index) {
    reopened.storage =
        index % 2 == 0 ? blob(reopened.storage.size()) : random.bytes(reopened.storage.size());
    CHECK(matches(reopened, index));
  }

  for (const std::uint64_t longest_skip : {3U, 9U, 70U}) {
    named_key<Scheme, Traversal> skipping;
    for (std::uint64_t index = 1; index < expected.size();
         index += 1 + random.index_below(longest_skip)) {
      matches(skipping, index);
    }
  }

  for (int round = 0; round < 12; ++round) {
    const std::uint64_t start = random.below(expected.size());
    named_key<Scheme, Traversal> late(start);
    for (std::uint64_t index = start; index < std::min<std::uint64_t>(start + 70, expected.size());
         ++index) {
      CHECK(!matches(late, index));
    }
  }
}

template <class Scheme, class... Traversals>
void check_traversals() {
  const std::vector<blob> expected = whole_key<Scheme, hbs::recompute>();
  (check_against<Scheme, Traversals>(expected), ...);
}

/// The most hash calls that any signature of a key takes, in leaves.
template <class Scheme, class Traversal>
double worst_signature() {
  named_key<Scheme, Traversal> key;
  const hbs::tree_shape shape = Scheme::params.trees[0];
  const double leaf = shape.chains() * (1U << shape.digit_bits) + 2;
  std::uint64_t worst = 0;
  for (std::uint64_t index = 0; index < Scheme::params.capacity(); ++index) {
    watched_hash::reset();
    REQUIRE(sign_with(key.open(index), {}, {.self_check = false}).status == hbs::status::ok);
    worst = std::max(worst, watched_hash::calls);
  }
  return static_cast<double>(worst) / leaf;
}

}  // namespace

TEST_CASE("the traversals give the same bytes at every index of one tree") {
  check_traversals<tiny_lms<8>, hbs::bds<2>, hbs::bds<3>, hbs::cached<0>, hbs::cached<>>();
}

TEST_CASE("the traversals give the same bytes at every index of an HSS key") {
  check_traversals<three_levels, hbs::bds<2>, hbs::cached<2>>();
}

TEST_CASE("the traversals give the same bytes at every index of an XMSS^MT key") {
  check_traversals<three_layers, hbs::bds<2>, hbs::cached<1>>();
}

TEST_CASE("BDS makes a bounded number of leaves for each signature and across trees") {
  using tall = hbs::basic_lms<watched_hash, 16, 11, 2>;
  using low = hbs::basic_lms<watched_hash, 16, 6, 2>;
  // ceil((h - k) / 2) + 1 leaves, and under one more for the signature and the path.
  CHECK(worst_signature<tall, hbs::bds<4>>() < 4 + 1 + 1);
  // Each level as above; two leaves of the next tree; and one to check the link.
  CHECK(worst_signature<hbs::hss<low, low>, hbs::bds<4>>() < 2 * (1 + 1 + 1) + 2 + 1);
}

TEST_CASE("a traversal's storage has a constant size") {
  STATIC_REQUIRE(hbs::tree_cache<hbs::xmssmt_sha2_20_2_256, hbs::recompute>::size() == 0);
  STATIC_REQUIRE(hbs::tree_cache<hbs::xmss_sha2_10_256, hbs::bds<4>>::size() <= 1536);
  STATIC_REQUIRE(hbs::tree_cache<hbs::lms_sha256_m32_h10_w4, hbs::cached<0>>::size() ==
                 std::size_t{32} * 2046);
}

}  // namespace test::traversal_test
