#include "hostile/entry_points.hpp"

#include "hbs/host/audit.hpp"
#include "hbs/verify.hpp"

namespace test {
namespace {

// Lane kernels take minutes to compile under sanitizers, so only one suite has them here.
template <class Scheme, class Profile>
std::vector<hbs::verdict> verdicts(view key, view message, view signature) {
  using small = hbs::small_profile;
  hbs::verifier<Scheme, Profile> named(key, signature);
  hbs::verifier<hbs::any_scheme, small> chosen(Scheme::params, key, signature);
  // The audit gives no verdict; the sanitizers judge what it reads.
  static_cast<void>(hbs::reuse_audit({Scheme::params.scheme, key}).add("name", signature, false));
  named.update(message);
  chosen.update(message);
  const std::array<hbs::signed_message, 1> one{{{message, signature}}};
  std::array<hbs::verdict, 1> answer{};
  return {hbs::verify_batch<Scheme, small>(key, one, answer),
          hbs::verify<Scheme, Profile>(key, message, signature), named.finish(), chosen.finish(),
          hbs::verify<small>(Scheme::params.scheme, key, message, signature)};
}

template <class Scheme, class Profile = hbs::small_profile>
hostile_target target(const std::string& aliases) {
  return {aliases, Scheme::params.scheme == hbs::family::lms, seed_size(Scheme::params),
          &verdicts<Scheme, Profile>};
}

}  // namespace

std::vector<hostile_target> hostile_targets() {
  using w1 = hbs::lms_sha256_m32_h5_w1;
  std::string eight = "lms_sha256_m32_h5_w1";
  for (int i = 1; i < 8; ++i) eight += ",lms_sha256_m32_h5_w1";
  return {target<hbs::lms_shake_m24_h10_w4>("lms_shake_m24_h10_w4"),
          target<hbs::hss<hbs::lms_sha256_m32_h25_w4>, hbs::fast_profile>("lms_sha256_m32_h25_w4"),
          target<hbs::hss<hbs::lms_sha256_m32_h5_w2, hbs::lms_sha256_m24_h10_w4>>(
              "lms_sha256_m32_h5_w2,lms_sha256_m24_h10_w4"),
          target<hbs::hss<w1, w1, w1, w1, w1, w1, w1, w1>, hbs::fast_profile>(eight),
          target<hbs::xmss_sha2_10_256>("xmss_sha2_10_256"),
          target<hbs::xmssmt_shake256_20_2_192>("xmssmt_shake256_20_2_192")};
}

}  // namespace test
