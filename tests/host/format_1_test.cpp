// Files that release 1.0 wrote. Every later release must open them, and sign where they left off.

#include <filesystem>
#include <string>

#include "hbs/host.hpp"
#include "support/catch.hpp"
#include "support/flash_image.hpp"
#include "support/plain.hpp"
#include "support/scratch.hpp"
#include "support/stored_key.hpp"

namespace test::format_1_test {
namespace {

struct old_files {
  old_files() {
    namespace fs = std::filesystem;
    fs::copy(HBS_FIXTURES_DIR "/format-1", folder / "", fs::copy_options::recursive);
    for (const auto& entry : fs::directory_iterator(folder / "")) {
      if (entry.is_regular_file()) fs::permissions(entry, fs::perms(0600));
    }
    options.witness_folder = folder / "witnesses";
    options.on_warning = [](const hbs::host_warning& it) { FAIL_CHECK(it.message); };
  }

  /// A witness or a cache that was not understood would give a warning.
  template <class Scheme>
  void check(const std::string& name, hbs::index_range range) const {
    INFO(name);
    auto key = hbs::key_file::open(folder / (name + ".key"), options);
    REQUIRE(key);
    CHECK(key->store.range() == range);
    const auto public_key = hbs::read_public_key(folder.read(name + ".key.pub"));
    REQUIRE(public_key);
    auto signer = hbs::file_signer<Scheme, hbs::small_profile>::open(std::move(*key));
    REQUIRE(signer);
    const auto made = signer->sign(text("later"));
    REQUIRE(made);
    CHECK(made->index == range.next);
    CHECK(hbs::verify<Scheme, hbs::small_profile>(*public_key, text("later"), made->bytes) ==
          hbs::verdict::valid);
  }

  scratch folder;
  hbs::key_options options;
};

}  // namespace

TEST_CASE("keys and caches and witnesses of format 1 sign where they left off") {
  const old_files files;
  files.check<stored_key::scheme>("hss", {37, 924});
  files.check<stored_key::scheme>("part", {925, 1024});
  files.check<hbs::xmss_sha2_10_192>("xmss", {3, 1024});
}

TEST_CASE("a witness of format 1 refuses a stale copy") {
  const old_files files;
  const auto key = hbs::key_file::open(files.folder / "stale.key", files.options);
  REQUIRE(key);
  CHECK(key->refusal.code == hbs::status::stale_copy);
}

TEST_CASE("an unfinished key of format 1 resumes") {
  using scheme = hbs::hss<hbs::lms_sha256_m24_h15_w1>;
  old_files files;
  files.options.on_warning = [](const hbs::host_warning& it) {
    CHECK(it.kind != hbs::warning_kind::not_resumed);
  };
  const auto made = hbs::create_key_file<scheme>(files.folder / "tall.key", files.options);
  REQUIRE(made);
  CHECK(*made == *hbs::read_public_key(files.folder.read("tall.expected.pub")));
}

TEST_CASE("flash of format 1 signs where it left off") {
  using scheme = hbs::lms_sha256_m24_h5_w1;
  using old_flash = flash_image<1024, 4>;
  using signer = hbs::flash_signer<scheme, old_flash, hbs::bds<2>, hbs::small_profile>;
  const old_files files;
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
