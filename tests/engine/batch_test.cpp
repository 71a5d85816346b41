#include <algorithm>
#include <set>
#include <string>
#include <vector>

#include "hbs/experimental.hpp"
#include "hbs/verify.hpp"
#include "support/any_key.hpp"
#include "support/backends.hpp"
#include "support/catch.hpp"
#include "support/plain.hpp"

namespace test::batch_test {
namespace {

struct pile {
  std::vector<blob> messages;
  std::vector<blob> signatures;

  [[nodiscard]] std::vector<hbs::signed_message> views(std::size_t count) const {
    std::vector<hbs::signed_message> all(count);
    for (std::size_t i = 0; i < count; ++i) all[i] = {messages[i], signatures[i]};
    return all;
  }
};

/// Good signatures, and then the same with a third of them spoiled in every way.
template <class Verify>
void check_batches(const std::string& aliases, std::uint64_t first, const Verify& verify_batch) {
  const hbs::parameters params = set_named(aliases);
  seeded random;
  any_key key(params, random.bytes(seed_size(params)), {.first_index = first});
  pile good;
  for (std::uint64_t i = 0; i < 75; ++i) {
    good.messages.push_back(random.bytes(1 + random.below(100)));
    good.signatures.push_back(key.sign((first + i) % params.capacity(), good.messages.back()));
  }
  pile mixed = good;
  std::vector<hbs::verdict> expected;
  for (std::size_t i = 0; i < 75; ++i) {
    blob& signature = mixed.signatures[i];
    const std::size_t code_after_chains =
        signature.size() - 1 -
        std::size_t{params.trees[0].n} * params.trees[params.levels - 1U].height;
    const std::uint64_t way = random.below(18);
    if (way == 0) mixed.messages[i] = flipped(mixed.messages[i], 0);
    if (way == 1) signature = flipped(signature, random.below(signature.size()));
    if (way == 2) signature = flipped(signature, code_after_chains);
    if (way == 3) signature = flipped(signature, signature.size() - 1);
    if (way == 4) signature.pop_back();
    if (way == 5) signature = good.signatures[(i + 1) % 75];
    expected.push_back(verify_any(params, key.public_key(), mixed.messages[i], signature));
    REQUIRE((expected.back() == hbs::verdict::valid) ==
            plain::verify(aliases, key.public_key(), mixed.messages[i], signature));
  }

  on_each_backend([&] {
    for (const std::size_t count : {1U, 3U, 12U, 23U, 75U}) {
      INFO(aliases << ", " << count);
      std::vector<hbs::verdict> answers(count);
      CHECK(verify_batch(params, key.public_key(), good.views(count), answers) ==
            hbs::verdict::valid);
      CHECK(std::cmp_equal(std::ranges::count(answers, hbs::verdict::valid), count));
      const hbs::verdict all = verify_batch(params, key.public_key(), mixed.views(count), answers);
      CHECK(std::equal(answers.begin(), answers.end(), expected.begin()));
      CHECK((all == hbs::verdict::valid) ==
            std::cmp_equal(std::ranges::count(answers, hbs::verdict::valid), count));
    }
  });
}

/// Eight signatures from each of two neighbouring bottom trees of height 5.
struct two_trees {
  explicit two_trees(const std::string& aliases)
      : params(set_named(aliases)), key(params, seeded().bytes(seed_size(params))) {
    for (std::uint64_t index = 24; index < 40; ++index) {
      good.messages.push_back({static_cast<std::uint8_t>(index)});
      good.signatures.push_back(key.sign(index, good.messages.back()));
    }
  }

  hbs::parameters params;
  any_key key;
  pile good;
};

/// A signature has the levels above its bottom tree between these two places.
void check_upper_levels(const std::string& aliases, std::size_t upper_begin,
                        std::size_t upper_end) {
  const two_trees made(aliases);
  const auto check = [&](const pile& some, const std::set<std::size_t>& spoiled) {
    on_each_backend([&] {
      std::vector<hbs::verdict> answers(16);
      CHECK(verify_any_batch(made.params, made.key.public_key(), some.views(16), answers) !=
            hbs::verdict::valid);
      for (std::size_t i = 0; i < answers.size(); ++i) {
        INFO(aliases << ", signature " << i);
        CHECK((answers[i] != hbs::verdict::valid) == spoiled.contains(i));
        CHECK(answers[i] ==
              verify_any(made.params, made.key.public_key(), some.messages[i], some.signatures[i]));
      }
    });
  };
  // Two neighbours with the same damage, of which the first has none before it or a good one.
  for (const std::size_t at : {upper_begin + 60, upper_end - 1}) {
    pile damaged = made.good;
    for (const std::size_t i : {0U, 1U, 5U, 6U})
      damaged.signatures[i] = flipped(damaged.signatures[i], at);
    check(damaged, {0, 1, 5, 6});
  }
  // The second tree's signatures, under the upper levels that the first has just proven.
  pile grafted = made.good;
  for (const std::size_t i : {8U, 9U}) {
    for (std::size_t at = upper_begin; at < upper_end; ++at)
      grafted.signatures[i][at] = made.good.signatures[7][at];
  }
  check(grafted, {8, 9});
  // Proven upper levels vouch for one bottom root, and for no other message.
  pile forged = made.good;
  forged.messages[3] = {0};
  forged.signatures[12].push_back(0);
  check(forged, {3, 12});
}

using counted = hbs::experimental::counting<hbs::sha256>;

/// The hash calls that a batch saves, over those that checking the upper level once takes.
template <class Scheme>
double upper_checks_saved(const std::string& aliases) {
  const two_trees made(aliases);
  const auto calls_for = [&](std::size_t first, std::size_t count) {
    const auto all = made.good.views(16);
    std::vector<hbs::verdict> answers(count);
    counted::counts = {};
    CHECK(hbs::verify_batch<Scheme, hbs::small_profile>(made.key.public_key(),
                                                        std::span(all).subspan(first, count),
                                                        answers) == hbs::verdict::valid);
    return static_cast<double>(counted::counts.calls);
  };
  double singly = 0;
  for (std::size_t i = 0; i < 8; ++i) singly += calls_for(i, 1);
  return (singly - calls_for(0, 8)) / (calls_for(0, 1) + calls_for(1, 1) - calls_for(0, 2));
}

}  // namespace

TEST_CASE("a batch believes upper levels only for the bytes and the tree that it has checked") {
  using level = hbs::lms_sha256_m24_h5_w4;
  check_upper_levels("lms_sha256_m24_h5_w4,lms_sha256_m24_h5_w4", 4,
                     hbs::hss<level, level>::signature_size - level::signature_size);
  constexpr std::size_t size = hbs::xmssmt_sha2_20_4_256::signature_size;
  check_upper_levels("xmssmt_sha2_20_4_256", size - std::size_t{3} * (67 + 5) * 32, size);
}

TEST_CASE("eight signatures of one tree have their upper levels checked once") {
  using level = hbs::basic_lms<counted, 24, 5, 4>;
  CHECK(upper_checks_saved<hbs::hss<level, level>>("lms_sha256_m24_h5_w4,lms_sha256_m24_h5_w4") ==
        7);
  CHECK(upper_checks_saved<hbs::basic_xmss<counted, 32, 20, 4>>("xmssmt_sha2_20_4_256") == 7);
}

TEST_CASE("a batch gives each signature the verdict that it gets alone") {
  const auto any = [](auto&&... arguments) { return verify_any_batch(arguments...); };
  check_batches("lms_sha256_m32_h10_w4", 1000, any);
  check_batches("lms_shake_m24_h5_w8", 0, any);
  check_batches("lms_sha256_m24_h5_w2,lms_sha256_m24_h5_w1", 32 * 5 - 3, any);
  check_batches("xmssmt_sha2_20_4_256", 1024 - 30, any);
  check_batches("xmssmt_sha2_20_4_512", 60, any);
}

TEST_CASE("a named set verifies batches and an empty or uneven one is invalid") {
  using scheme = hbs::hss<hbs::lms_sha256_m32_h5_w2>;
  check_batches(
      "lms_sha256_m32_h5_w2", 0,
      [](const auto& /*params*/, view key, const auto& all, auto& answers) {
        CHECK(hbs::verify_batch<scheme, hbs::small_profile>(key, {}, {}) == hbs::verdict::invalid);
        std::vector<hbs::verdict> longer(all.size() + 1, hbs::verdict::valid);
        CHECK(hbs::verify_batch<scheme, hbs::small_profile>(key, all, longer) ==
              hbs::verdict::invalid);
        CHECK(std::ranges::count(longer, hbs::verdict::valid) == 0);
        return hbs::verify_batch<scheme, hbs::small_profile>(key, all, answers);
      });
}

}  // namespace test::batch_test
