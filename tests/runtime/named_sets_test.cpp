#include <set>
#include <string>

#include "hbs/verify.hpp"
#include "support/any_key.hpp"
#include "support/catch.hpp"
#include "support/plain.hpp"

namespace test::named_sets_test {
namespace {

struct named_set {
  std::string alias;
  hbs::parameters params;
  std::size_t public_key_size;
  std::size_t signature_size;
  hbs::verdict (*verify)(view, view, view);
};

// The small profile, since sets chosen at run time already run the fast one's engines.
template <class Scheme>
named_set describe(const char* alias) {
  return {alias, Scheme::params, Scheme::public_key_size, Scheme::signature_size,
          &hbs::verify<Scheme, hbs::small_profile>};
}

// clang-format off
#define SET(alias) describe<hbs::alias>(#alias)
#define WIDTHS(a) SET(a##_w1), SET(a##_w2), SET(a##_w4), SET(a##_w8)
#define LMS(a) WIDTHS(a##_h5), WIDTHS(a##_h10), WIDTHS(a##_h15), WIDTHS(a##_h20), WIDTHS(a##_h25)
#define MT(a, bits) SET(a##_20_2_##bits), SET(a##_20_4_##bits), SET(a##_40_2_##bits), \
    SET(a##_40_4_##bits), SET(a##_40_8_##bits), SET(a##_60_3_##bits), SET(a##_60_6_##bits), \
    SET(a##_60_12_##bits)
#define XMSS(hash, bits) SET(xmss_##hash##_10_##bits), SET(xmss_##hash##_16_##bits), \
    SET(xmss_##hash##_20_##bits), MT(xmssmt_##hash, bits)

std::vector<named_set> all_sets() {
  return {LMS(lms_sha256_m32), LMS(lms_sha256_m24), LMS(lms_shake_m32), LMS(lms_shake_m24),
          XMSS(sha2, 256), XMSS(sha2, 512), XMSS(shake, 256), XMSS(shake, 512), XMSS(sha2, 192),
          XMSS(shake256, 256), XMSS(shake256, 192)};
}
// clang-format on

constexpr hbs::bytes<3> message{'h', 'b', 's'};

/// With the last one-time key.
plain::signed_message sample_of(const named_set& set) {
  const blob seed = seeded().bytes(seed_size(set.params));
  const std::uint64_t last = set.params.capacity() - 1;
  return set.params.scheme == hbs::family::lms
             ? plain::sign_lms(plain::lms_named(set.alias), seed, static_cast<std::uint32_t>(last),
                               message, plain::paths::invented)
             : plain::sign(set.alias, seed, last, message, plain::paths::invented);
}

}  // namespace

TEST_CASE("each of the 157 named types verifies what the plain implementation signs") {
  std::set<std::string> names;
  for (const named_set& set : all_sets()) {
    INFO(set.alias);
    const auto [key, signature] = sample_of(set);
    CHECK(key.size() == set.public_key_size);
    CHECK(signature.size() == set.signature_size);
    CHECK(set.verify(key, message, signature) == hbs::verdict::valid);
    CHECK(set.verify(key, {}, signature) == hbs::verdict::invalid);
    CHECK(verify_any(set.params.scheme, key, message, signature) == hbs::verdict::valid);
    CHECK(set_named(set.alias, set.params.scheme) == set.params);
    CHECK(set_named(name_of(set.params).c_str(), set.params.scheme) == set.params);
    CHECK(type_name_of(set.params).view() == "hbs::" + set.alias);
    names.emplace(name_of(set.params).view());
  }
  CHECK(names.size() == 157);
}

TEST_CASE("no set accepts the valid key and signature of another") {
  const std::vector<named_set> sets = all_sets();
  for (const named_set& maker : sets) {
    const auto [key, signature] = sample_of(maker);
    for (const named_set& other : sets) {
      if (&other == &maker) continue;
      INFO(maker.alias << " as " << other.alias);
      // Refused for its form, and not merely because a hash differs.
      for (const hbs::verdict answer : {other.verify(key, message, signature),
                                        verify_any(other.params, key, message, signature)}) {
        REQUIRE(answer != hbs::verdict::valid);
        REQUIRE(answer != hbs::verdict::invalid);
      }
    }
  }
}

TEST_CASE("the standards allow the sets that they list") {
  unsigned nist = 0;
  unsigned cnsa = 0;
  hbs::for_each_registered([&](const hbs::parameters& set) {
    nist += allowed_by_sp800_208(set) ? 1U : 0U;
    cnsa += allowed_by_cnsa2(set) ? 1U : 0U;
  });
  CHECK(nist == 80 + 12 + 32);
  CHECK(cnsa == 80 + 12);
  CHECK(!allowed_by_sp800_208(set_named("XMSS-SHAKE_10_256")));
  CHECK(!allowed_by_sp800_208(set_named("lms_sha256_m32_h5_w8,lms_shake_m32_h5_w8")));
  CHECK(allowed_by_sp800_208(set_named("lms_sha256_m32_h5_w8,lms_sha256_m32_h5_w8")));
  CHECK(!allowed_by_cnsa2(set_named("lms_sha256_m32_h5_w8,lms_sha256_m32_h5_w8")));
}

}  // namespace test::named_sets_test
