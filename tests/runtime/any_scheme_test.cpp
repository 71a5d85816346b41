#include <algorithm>

#include "hbs/host/threads.hpp"
#include "hbs/verify.hpp"
#include "support/any_key.hpp"
#include "support/catch.hpp"
#include "support/plain.hpp"

namespace test::any_scheme_test {
namespace {

void compare_with_plain(const std::string& aliases, seeded& random,
                        std::optional<std::uint64_t> at = {}) {
  const hbs::parameters set = set_named(aliases);
  const blob seed = random.bytes(seed_size(set));
  const blob message = random.bytes(random.below(300));
  const std::uint64_t index = at.value_or(random.index_below(set.capacity()));
  INFO(aliases << " at " << index);
  const auto expected = plain::sign(aliases, seed, index, message, plain::paths::real);
  any_key key(set, seed, {.first_index = index});
  CHECK(key.public_key() == expected.public_key);
  CHECK(key.sign(index, message) == expected.signature);
  CHECK(plain::verify(aliases, expected.public_key, message, expected.signature));
  for (const std::size_t piece : {1U, 13U, 64U, 1000U}) {
    CHECK(verify_any(set.scheme, expected.public_key, message, expected.signature, piece) ==
          hbs::verdict::valid);
  }
  for (int i = 0; i < 8; ++i) {
    const blob changed = flipped(expected.signature, random.below(expected.signature.size()));
    CHECK(!plain::verify(aliases, expected.public_key, message, changed));
    CHECK(verify_any(set.scheme, expected.public_key, message, changed) != hbs::verdict::valid);
  }
}

std::string levels(unsigned count, const std::string& alias) {
  return count == 1 ? alias : alias + "," + levels(count - 1, alias);
}

}  // namespace

TEST_CASE("HSS of 1 to 8 levels agrees with the plain implementation on random cases") {
  seeded random(2);
  const std::array<std::string, 4> hashes{"sha256_m32", "sha256_m24", "shake_m32", "shake_m24"};
  for (unsigned round = 0; round < 16; ++round) {
    std::string aliases;
    for (unsigned level = 0; level <= round / 2; ++level) {
      const bool tall = round % 8 == 5 && level == 1;
      aliases += (level == 0 ? "lms_" : ",lms_") + hashes[round % 4] + (tall ? "_h10_w" : "_h5_w");
      aliases += tall ? '2' : "1248"[random.below(4)];
    }
    compare_with_plain(aliases, random);
  }
}

TEST_CASE("XMSS and XMSS^MT agree with the plain implementation on random cases") {
  seeded random(3);
  for (const char* alias :
       {"xmssmt_sha2_20_4_256", "xmssmt_sha2_20_4_512", "xmssmt_shake_20_4_256",
        "xmssmt_shake_20_4_512", "xmssmt_sha2_40_8_192", "xmssmt_shake256_20_4_256",
        "xmssmt_shake256_20_4_192", "xmss_sha2_10_192"}) {
    compare_with_plain(alias, random);
  }
}

TEST_CASE("indexes do not wrap at 32 or 60 or 64 bits") {
  seeded random(4);
  for (const std::uint64_t index : {(1ULL << 32U) - 1, 1ULL << 32U, (1ULL << 60U) - 1}) {
    compare_with_plain("xmssmt_sha2_60_12_192", random, index);
  }
  compare_with_plain(levels(7, "lms_sha256_m24_h5_w2"), random, 1ULL << 32U);

  const std::string over_64 =
      levels(6, "lms_sha256_m24_h10_w2") + "," + levels(2, "lms_sha256_m24_h5_w2");
  const hbs::parameters set = set_named(over_64);
  REQUIRE(set.height_from(0) == 70);
  CHECK(set.capacity() == ~0ULL);
  compare_with_plain(over_64, random, set.capacity() - 1);
}

TEST_CASE("the verifier accepts HSS levels that differ in hash and the signer refuses them") {
  const std::string mixed = "lms_shake_m32_h5_w4,lms_sha256_m24_h10_w8,lms_sha256_m32_h5_w2";
  using named =
      hbs::hss<hbs::lms_shake_m32_h5_w4, hbs::lms_sha256_m24_h10_w8, hbs::lms_sha256_m32_h5_w2>;
  const blob seed = seeded().bytes(48);
  const auto [key, signature] = plain::sign(mixed, seed, 77777, seed, plain::paths::invented);
  CHECK(verify_any(hbs::family::hss, key, seed, signature) == hbs::verdict::valid);
  CHECK(hbs::verify<named, hbs::small_profile>(key, seed, signature) == hbs::verdict::valid);
  CHECK(hbs::verify<named, hbs::small_profile>(key, seed, flipped(signature, 50)) ==
        hbs::verdict::invalid);
  CHECK_THROWS(any_key(set_named(mixed), seed));
}

TEST_CASE("an exact HSS set refuses a key of fewer levels") {
  const std::string top = "lms_sha256_m32_h5_w4";
  const auto made = plain::sign(top, seeded().bytes(48), 3, {}, plain::paths::invented);
  CHECK(verify_any(set_named(top), made.public_key, {}, made.signature) == hbs::verdict::valid);
  CHECK(verify_any(set_named(top + "," + top), made.public_key, {}, made.signature) ==
        hbs::verdict::wrong_level_count);
}

TEST_CASE("an exact HSS set refuses other lower levels") {
  const blob seed = seeded().bytes(48);
  const auto [key, signature] = plain::sign("lms_sha256_m32_h5_w4,lms_sha256_m32_h5_w2", seed, 9,
                                            seed, plain::paths::invented);
  using other = hbs::hss<hbs::lms_sha256_m32_h5_w4, hbs::lms_sha256_m32_h5_w4>;
  CHECK(verify_any(hbs::family::hss, key, seed, signature) == hbs::verdict::valid);
  CHECK(verify_any(other::params, key, seed, signature) == hbs::verdict::wrong_signature_type);
  CHECK(hbs::verify<other, hbs::small_profile>(key, seed, signature) ==
        hbs::verdict::wrong_signature_type);
}

TEST_CASE("a key and its cache are the same for any number of threads") {
  const hbs::parameters set = set_named("lms_sha256_m24_h15_w1,lms_sha256_m24_h10_w1");
  const blob seed = seeded().bytes(seed_size(set));
  const any_key alone(set, seed);
  for (const unsigned count : {1U, 3U, 100U}) {
    std::vector<std::uint64_t> reports;
    const auto progress = [&](std::uint64_t done, std::uint64_t total) {
      CHECK(total == 32768 + 2 * 1024);
      reports.push_back(done);
      return true;
    };
    const hbs::worker_threads threads(count);
    const any_key together(set, seed, {.build = {progress, threads}});
    CHECK(together.public_key() == alone.public_key());
    CHECK((together.cache() == alone.cache()));
    CHECK(reports.size() == 8 + 2);
    CHECK(std::ranges::is_sorted(reports));
    CHECK(reports.back() == 32768 + 2 * 1024);
  }
  auto cancel = [](std::uint64_t, std::uint64_t) { return false; };
  CHECK_THROWS(any_key(set, seed, {.build = {cancel}}));
  STATIC_REQUIRE(!std::is_assignable_v<decltype(hbs::build_options::progress)&, decltype(cancel)>);
}

TEST_CASE("names are found in any case and wrong ones say what is wrong") {
  using hbs::find_parameters;
  using hbs::status;
  CHECK(*find_parameters("xMSSmt-sha2_20/2_256") == hbs::xmssmt_sha2_20_2_256::params);
  CHECK(*find_parameters("LMS_SHA256_M32_H10_W4") == hbs::hss<hbs::lms_sha256_m32_h10_w4>::params);
  CHECK(*find_parameters("lms_shake_m24_h5/lmots_shake_n24_w8, lms_shake_m24_h10_w1") ==
        hbs::hss<hbs::lms_shake_m24_h5_w8, hbs::lms_shake_m24_h10_w1>::params);
  for (const char* name :
       {"", ",", "lms_sha256_m32_h10_w4,", "lms_sha256_m32_h11_w4", "LMS_SHA256_M32_H10",
        "LMS_SHA256_M32_H5/LMOTS_SHAKE_N32_W4", "xmss_sha2_10_256,xmss_sha2_10_256"}) {
    CHECK(find_parameters(name).error() == status::unknown_parameters);
  }
  CHECK(find_parameters("xmss_sha2_10_256", hbs::family::xmssmt).error() == status::wrong_scheme);
  CHECK(find_parameters("lms_sha256_m32_h5_w4", hbs::family::xmss).error() == status::wrong_scheme);
  CHECK(find_parameters(levels(9, "lms_sha256_m32_h5_w4")).error() == status::too_many_levels);
  CHECK(find_parameters(levels(2, "lms_sha256_m32_h5_w4"), hbs::family::lms).error() ==
        status::too_many_levels);
  const std::string longest = levels(8, "LMS_SHA256_M32_H25/LMOTS_SHA256_N32_W8");
  CHECK(name_of(set_named(longest)).view() == longest);
}

}  // namespace test::any_scheme_test
