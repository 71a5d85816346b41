#include <algorithm>
#include <string>
#include <vector>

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

}  // namespace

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
