#include "hbs/hash/backend.hpp"

#include "support/any_key.hpp"
#include "support/backends.hpp"
#include "support/catch.hpp"
#include "support/digests.hpp"

namespace test::backend_test {
namespace {

/// Every hash suite, and with LMS every digit width: each fills the lanes in another way.
std::vector<std::string> sample_sets() {
  std::vector<std::string> names;
  for (const std::string hash : {"sha256_m32", "sha256_m24", "shake_m32", "shake_m24"}) {
    for (const char* w : {"1", "2", "4", "8"}) names.push_back("lms_" + hash + "_h5_w" + w);
  }
  for (const std::string hash : {"sha2", "shake"}) names.push_back("xmssmt_" + hash + "_20_4_512");
  for (const std::string hash : {"sha2", "shake", "shake256"})
    names.push_back("xmssmt_" + hash + "_20_4_256");
  for (const std::string hash : {"sha2", "shake256"})
    names.push_back("xmssmt_" + hash + "_20_4_192");
  return names;
}

/// The key, its cache, and signatures on several messages.
std::vector<blob> everything_from(const hbs::parameters& set, hbs::backend backend) {
  const forced_backend forced(backend);
  seeded random;
  any_key key(set, random.bytes(seed_size(set)), {.confirm_roots = false});
  std::vector<blob> made{key.public_key()};
  for (std::uint64_t index = 0; index < 8; ++index) {
    const blob message = random.bytes(random.below(200));
    made.push_back(key.sign(index, message));
    CHECK(verify_any(set, key.public_key(), message, made.back()) == hbs::verdict::valid);
    CHECK(verify_any(set, key.public_key(), message + blob{0}, made.back()) ==
          hbs::verdict::invalid);
  }
  made.push_back(key.cache());
  return made;
}

void compare_with_portable(hbs::backend backend) {
  if (!hbs::available(backend)) {
    skip(std::string("this machine has no ") + to_string(backend));
    return;
  }
  for (const std::string& name : sample_sets()) {
    INFO(name);
    const hbs::parameters set = set_named(name);
    const bool same = everything_from(set, backend) == everything_from(set, hbs::backend::portable);
    CHECK(same);
  }
}

struct prefixed_sha256 : hbs::hash_context<hbs::sha256, hbs::fast_profile> {
  prefixed_sha256() { update(hbs::bytes<3>{1, 2, 3}); }
};

struct prefixed_with_own_update : prefixed_sha256 {
  // NOLINTNEXTLINE(bugprone-derived-method-shadowing-base-method): that is what is tested
  void update(hbs::byte_view data) { prefixed_sha256::update(data); }
};

template <class Context>
void check_constructor_runs() {
  const hbs::bytes<16> input{4, 5, 6};
  hbs::bytes<32> expected{};
  Context own;
  own.update(input);
  own.finish(expected);
  hbs::bytes<32> found{};
  hbs::detail::hasher<Context>()(found, input);
  CHECK(found == expected);
}

}  // namespace

TEST_CASE("a single hash runs the constructor of a class that derives from a built-in hash") {
  check_constructor_runs<prefixed_with_own_update>();
  // Without lanes, a class that inherits `update` and `finish` is hashed with no constructor.
  if (hbs::detail::has_lanes<prefixed_sha256>) check_constructor_runs<prefixed_sha256>();
}

TEST_CASE("backend avx2 agrees with the portable one") {
  compare_with_portable(hbs::backend::avx2);
}
TEST_CASE("backend sha_ni agrees with the portable one") {
  compare_with_portable(hbs::backend::sha_ni);
}
TEST_CASE("backend avx512 agrees with the portable one") {
  compare_with_portable(hbs::backend::avx512);
}
TEST_CASE("backend neon agrees with the portable one") {
  compare_with_portable(hbs::backend::neon);
}
TEST_CASE("backend arm_sha2 agrees with the portable one") {
  compare_with_portable(hbs::backend::arm_sha2);
}

#if defined(HBS_X86_KERNELS) || defined(HBS_ARM64_KERNELS)
TEST_CASE("the lanes of every backend hash a message of any length as SHA-256 does") {
  on_each_backend([] {
    CHECK(digests_agree<hbs::sha256, 32>());
    CHECK(digests_agree<hbs::sha256, 24>());
  });
}
#endif

#if defined(HBS_X86_KERNELS)
TEST_CASE("a forced backend runs its own lanes of SHA-256, even where others are faster") {
  using lanes = hbs::hash_context<hbs::sha256, hbs::fast_profile>::lanes;
  const std::array<std::pair<hbs::backend, std::size_t>, 4> widths{{{hbs::backend::portable, 0},
                                                                    {hbs::backend::avx2, 8},
                                                                    {hbs::backend::sha_ni, 4},
                                                                    {hbs::backend::avx512, 32}}};
  for (const auto& [backend, expected] : widths) {
    if (!hbs::available(backend)) continue;
    const forced_backend forced(backend);
    std::size_t width = 0;
    lanes::dispatch(100, [&]<class Lanes>(Lanes) { width = Lanes::width; });
    CHECK(width == expected);
  }
}
#endif

}  // namespace test::backend_test
