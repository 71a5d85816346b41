// Stored keys of each format version.
#pragma once

#include <filesystem>
#include <string>

#include "support/stored_key.hpp"

namespace test {

/// A scratch copy of one folder of tests/fixtures.
struct old_files {
  explicit old_files(const std::string& format) {
    namespace fs = std::filesystem;
    fs::copy(HBS_FIXTURES_DIR "/" + format, folder / "", fs::copy_options::recursive);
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

  void check_that_the_tall_key_resumes() {
    using scheme = hbs::hss<hbs::lms_sha256_m24_h15_w1>;
    options.on_warning = [](const hbs::host_warning& it) {
      CHECK(it.kind != hbs::warning_kind::not_resumed);
    };
    const auto made = hbs::create_key_file<scheme>(folder / "tall.key", options);
    REQUIRE(made);
    CHECK(*made == *hbs::read_public_key(folder.read("tall.expected.pub")));
  }

  scratch folder;
  hbs::key_options options;
};

}  // namespace test
