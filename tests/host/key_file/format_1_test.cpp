// Files that release 1.0 wrote. Every later release must open them, and sign where they left off.

#include "hbs/host.hpp"
#include "support/catch.hpp"
#include "support/flash_image.hpp"
#include "support/old_files.hpp"
#include "support/plain.hpp"

namespace test::format_1_test {

TEST_CASE("keys and caches and witnesses of format 1 sign where they left off") {
  const old_files files("format-1");
  files.check<stored_key::scheme>("hss", {37, 924});
  files.check<stored_key::scheme>("part", {925, 1024});
  files.check<hbs::xmss_sha2_10_192>("xmss", {3, 1024});
}

TEST_CASE("a witness of format 1 refuses a stale copy") {
  const old_files files("format-1");
  const auto key = hbs::key_file::open(files.folder / "stale.key", files.options);
  REQUIRE(key);
  CHECK(key->refusal.code == hbs::status::stale_copy);
}

TEST_CASE("an unfinished key of format 1 resumes") {
  old_files("format-1").check_that_the_tall_key_resumes();
}

TEST_CASE("flash of format 1 signs where it left off") {
  using scheme = hbs::lms_sha256_m24_h5_w1;
  using old_flash = flash_image<1024, 4>;
  using signer = hbs::flash_signer<scheme, old_flash, hbs::bds<2>, hbs::small_profile>;
  const old_files files("format-1");
  old_flash flash{files.folder.read("flash.image")};
  auto key = hbs::read_private_key(files.folder.read("flash.secret"));
  REQUIRE(key);
  blob storage(signer::cache_type::size());
  auto opened = signer::open(flash, std::move(*key), signer::cache_type(storage));
  REQUIRE(opened);
  blob signature(scheme::signature_size);
  const auto made = opened->sign({}, signature);
  REQUIRE(made);
  CHECK(made->index == 13);
  CHECK_FALSE(made->cache_rebuilt);
  CHECK(plain::verify_hss(big_endian(1, 4) + opened->public_key().raw(), {}, blob(4) + signature));
}

}  // namespace test::format_1_test
