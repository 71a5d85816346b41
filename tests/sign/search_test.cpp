#include <algorithm>
#include <array>
#include <functional>
#include <numeric>
#include <string>
#include <utility>

#include "hbs/experimental.hpp"
#include "hbs/hash/backend.hpp"
#include "support/backends.hpp"
#include "support/named_key.hpp"
#include "support/plain.hpp"

namespace test::search_test {
namespace {

using hbs::search_aim;

constexpr std::array aims{search_aim::fast_verify, search_aim::fast_sign,
                          search_aim::fast_verify_on_lanes};

/// What an aim minimises, from the plain implementation's digits.
std::pair<int, int> plain_cost(view digest, unsigned w, bool ones,
                               const hbs::search_options& search) {
  std::vector<int> left;
  for (const unsigned digit : plain::digits(digest, w, ones)) {
    left.push_back(static_cast<int>((1U << w) - 1 - digit));
  }
  const int in_digest = std::accumulate(
      left.begin(), left.begin() + static_cast<int>((8 * digest.size() + w - 1) / w), 0);
  if (search.aim == search_aim::fast_verify) return {in_digest, 0};
  if (search.aim == search_aim::fast_sign) return {-in_digest, 0};
  std::vector<int> lanes(search.lanes);
  std::ranges::sort(left, std::greater{});
  for (const int length : left) *std::ranges::min_element(lanes) += length;
  return {std::ranges::max(lanes), std::accumulate(left.begin(), left.end(), 0)};
}

/// Both searches, by the plain hash, for the first index of a bare LMS or an XMSS key.
template <class Scheme, class Profile>
class plain_search {
  static constexpr hbs::tree_shape tree = Scheme::params.trees[0];
  static constexpr bool is_lms = Scheme::params.scheme == hbs::family::lms;
  static constexpr std::size_t randomizer_at = is_lms ? 8 : 4;

 public:
  explicit plain_search(const char* algorithm) : algorithm_(algorithm) {}

  void check(view message, const hbs::search_options& search) {
    INFO(algorithm_ << ", " << message.size() << " bytes, " << search.tries << " tries");
    const blob usual = randomizer_in(sign_with(key_.open(), message).signature);
    const auto candidate = [&](std::uint32_t j) {
      return with_word(usual, tree.n - 4U,
                       static_cast<std::uint32_t>(number_at(usual, tree.n - 4U) + j));
    };
    blob signature(Scheme::signature_size);
    REQUIRE(key_.open().sign_searching(message, signature, search));
    CHECK(randomizer_in(signature) ==
          candidate(best(search, [&](auto j) { return digest(candidate(j), message); })));
    CHECK(key_.verify(message, signature) == hbs::verdict::valid);

    hbs::search_nonce nonce{9, 9, 9, 9};
    REQUIRE(key_.open().sign_with_nonce(message, nonce, signature, search));
    CHECK(number_at(nonce, 0) ==
          best(search, [&](auto j) { return digest(usual, to_blob(message) + big_endian(j, 4)); }));
    CHECK((signature == sign_with(key_.open(), to_blob(message) + nonce).signature));
    CHECK(key_.verify(message, signature) == hbs::verdict::invalid);
  }

 private:
  static blob randomizer_in(view signature) {
    return to_blob(signature.subspan(randomizer_at, tree.n));
  }

  [[nodiscard]] blob digest(view randomizer, view message) const {
    const view key = key_.public_key;
    const blob head = is_lms
                          ? to_blob(key.subspan(8, 16)) + blob{0, 0, 0, 0, 0x81, 0x81} + randomizer
                          : big_endian(2, tree.n == 24 ? 4 : tree.n) + randomizer +
                                key.subspan(4, tree.n) + blob(tree.n);
    return plain::hash(algorithm_, tree.n, head + message);
  }

  template <class Digest>
  static std::uint32_t best(const hbs::search_options& search, const Digest& digest_of) {
    std::vector<std::pair<int, int>> costs;
    for (std::uint32_t j = 0; j == 0 || j < search.tries; ++j) {
      costs.push_back(
          plain_cost(digest_of(j), tree.digit_bits, Scheme::params.variant >> 4U != 0, search));
    }
    return static_cast<std::uint32_t>(std::ranges::min_element(costs) - costs.begin());
  }

  std::string algorithm_;
  named_key<Scheme, hbs::cached<>, Profile> key_;
};

template <class Scheme, class Profile = hbs::fast_profile>
void check_searches(const char* algorithm) {
  plain_search<Scheme, Profile> searches(algorithm);
  seeded random;
  for (const search_aim aim : aims) {
    for (const std::uint32_t tries : {0U, 1U, 2U, 7U, 33U, 200U}) {
      searches.check(random.bytes(32), {tries, aim, tries < 100 ? 16U : 64U});
    }
  }
  for (std::size_t size = 0; size <= 140; ++size) searches.check(random.bytes(size), {.tries = 24});
}

}  // namespace

TEST_CASE("a search finds the best try for each aim on every backend") {
  on_each_backend([] {
    check_searches<hbs::lms_sha256_m32_h5_w4>("SHA256");
    check_searches<hbs::basic_xmss<hbs::shake256, 24, 2>>("SHAKE256");
  });
}

TEST_CASE("a search works with WOTS-B and odd widths and a user's hash") {
  using namespace hbs::experimental;
  check_searches<lms<watched_hash, 2, 3, ones_padded_digits>, hbs::small_profile>("SHA256");
  check_searches<xmss_simple_pre<gimli_hash, 1, 1, 2, ones_padded_digits>, hbs::small_profile>(
      "gimli/");
}

TEST_CASE("a search changes only the bottom level and signs once") {
  using level = hbs::lms_sha256_m32_h5_w4::with_hash<watched_hash>;
  using scheme = hbs::hss<level, level>;
  watched_hash::reset();
  named_key<scheme> key;
  const blob message = text("release");
  const blob usual = sign_with(key.open(), message).signature;
  blob searched(usual.size());
  auto signer = key.open();
  REQUIRE(signer.sign_searching(message, searched, {.tries = 500}));
  CHECK(signer.remaining() == 1023);
  CHECK((searched != usual));
  const std::size_t upper = usual.size() - level::signature_size;
  CHECK((to_blob(view(searched).first(upper)) == to_blob(view(usual).first(upper))));
  CHECK(plain::verify_hss(key.public_key, message, searched));

  const auto whole_but_failing = [&](hbs::message_sink sink) {
    sink(message);
    return false;
  };
  const hbs::message_feed failing = whole_but_failing;
  CHECK(hbs::detail::verify_with<hbs::default_profile>(scheme{}, key.public_key, failing,
                                                       hbs::detail::memory_source{searched}) ==
        hbs::verdict::read_failed);

  SECTION("a message that cannot be read again releases nothing") {
    int passes = 0;
    const auto feed = [&](hbs::message_sink /*sink*/) { return ++passes < 3; };
    CHECK(signer.sign_searching(feed, searched, {.tries = 500}).error() ==
          hbs::status::message_unreadable);
    CHECK(passes == 3);
  }
  SECTION("nor does a glitch in the last hash of a message and its nonce") {
    hbs::search_nonce nonce;
    const std::uint64_t before = watched_hash::calls;
    int passes = 0;
    const auto note_the_digest = [&](hbs::message_sink /*sink*/) {
      if (++passes <= 500) return true;
      watched_hash::glitch_at = watched_hash::calls + 1 - before;
      return false;
    };
    REQUIRE(!signer.sign_searching(note_the_digest, searched, {.tries = 500}));
    watched_hash::glitch_at += watched_hash::calls;
    CHECK(signer.sign_with_nonce(message, nonce, searched, {.tries = 500}).error() ==
          hbs::status::fault_detected);
    watched_hash::reset();
  }
  SECTION("nor does a hash that fails in the search") {
    watched_hash::fail_at = watched_hash::calls + 100;
    CHECK(signer.sign_searching(message, searched, {.tries = 500}).error() ==
          hbs::status::hash_failed);
    watched_hash::reset();
  }
  CHECK((searched == blob(searched.size())));
}

TEST_CASE("the checksum by words is the sum of the digits' complements") {
  seeded random;
  for (const unsigned bits : {1U, 2U, 4U, 8U, 16U}) {
    for (const blob& digest : {blob(64), blob(64, 0xFF), random.bytes(64)}) {
      CHECK(
          std::cmp_equal(hbs::detail::checksum_by_words(hbs::detail::first_bytes<64>(digest), bits),
                         plain_cost(digest, bits, false, {}).first));
    }
  }
}

}  // namespace test::search_test
