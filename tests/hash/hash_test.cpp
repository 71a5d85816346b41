#include "hbs/hash/backend.hpp"
#include "hbs/hash/sha2.hpp"
#include "hbs/hash/shake.hpp"
#include "support/backends.hpp"
#include "support/catch.hpp"
#include "support/plain.hpp"

namespace test::hash_test {
namespace {

template <class Hash, class Profile>
void compare_with_openssl(const char* algorithm, std::size_t longest_output) {
  seeded random;
  for (std::size_t length = 0; length <= 4000; length += length < 520 ? 1 : 37) {
    const blob message = random.bytes(length);
    const std::size_t cut = random.below(length + 1);
    blob digest(length % 3 == 0 ? longest_output : 1 + random.below(longest_output));
    INFO(algorithm << " of " << length << " bytes, cut at " << cut);
    hbs::hash_context<Hash, Profile> context;
    context.update(view(message).first(cut));
    context.update({});
    context.update(view(message).subspan(cut));
    context.finish(digest);
    REQUIRE(digest == plain::hash(algorithm, digest.size(), message));
  }
}

template <class Profile>
void compare_all() {
  compare_with_openssl<hbs::sha256, Profile>("SHA256", 32);
  compare_with_openssl<hbs::sha512, Profile>("SHA512", 64);
  compare_with_openssl<hbs::shake128, Profile>("SHAKE128", 400);
  compare_with_openssl<hbs::shake256, Profile>("SHAKE256", 400);
}

}  // namespace

TEST_CASE("every hash agrees with OpenSSL across block boundaries") {
  compare_all<hbs::small_profile>();
  on_each_backend(compare_all<hbs::fast_profile>);
}

TEST_CASE("a backend is used when it is forced and refused when the CPU lacks it") {
  for (const hbs::backend backend : hbs::backends) {
    const hbs::backend before = hbs::active_backend();
    CHECK(hbs::use_backend(backend) == hbs::available(backend));
    CHECK(hbs::active_backend() == (hbs::available(backend) ? backend : before));
  }
  const hbs::backend widest = hbs::active_backend();
  REQUIRE(hbs::use_backend(hbs::backend::automatic));
  const bool prefers_sha_ni = hbs::available(hbs::backend::sha_ni) &&
                              (hbs::detail::detect_features() & hbs::detail::cpu_avx512_leads) == 0;
  CHECK(hbs::active_backend() == (prefers_sha_ni ? hbs::backend::sha_ni : widest));
}

}  // namespace test::hash_test
