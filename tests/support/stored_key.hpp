// A key file with a witness, in a folder of its own.
#pragma once

#include <algorithm>
#include <filesystem>
#include <string>
#include <utility>
#include <vector>

#include "hbs/host.hpp"
#include "support/catch.hpp"
#include "support/plain.hpp"
#include "support/scratch.hpp"

namespace test {

struct stored_key {
  using scheme = hbs::hss<hbs::lms_sha256_m24_h5_w1, hbs::lms_sha256_m24_h5_w1>;
  using signer_type = hbs::file_signer<scheme, hbs::small_profile>;

  stored_key() {
    options.witness_folder = witnesses / "";
    options.on_warning = [this](const hbs::host_warning& it) { warnings.push_back(it.kind); };
    const auto made = create("key");
    REQUIRE(made);
    public_key = to_blob(made->raw());
  }

  [[nodiscard]] hbs::host_result<hbs::public_key> create(
      const char* name, hbs::random_source random = hbs::os_random) const {
    return hbs::create_key_file<scheme, hbs::small_profile>(folder / name, scheme::params, options,
                                                            {}, random);
  }

  [[nodiscard]] hbs::opened_key open_file(const char* name = "key") const {
    auto opened = hbs::key_file::open(folder / name, options);
    INFO(to_string(opened));
    REQUIRE(opened);
    return std::move(*opened);
  }

  [[nodiscard]] signer_type open(const char* name = "key") const {
    auto opened = signer_type::open(open_file(name));
    INFO(to_string(opened));
    REQUIRE(opened);
    return std::move(*opened);
  }

  /// Returns the index. `warned` then tells of this signature alone.
  std::uint64_t sign(const char* name = "key") {
    warnings.clear();
    const auto made = open(name).sign({});
    INFO(to_string(made));
    REQUIRE(made);
    CHECK(plain::verify_hss(public_key, {}, made->bytes));
    return made->index;
  }

  /// Of opening and signing.
  [[nodiscard]] hbs::status refusal(const char* name = "key") const {
    auto opened = signer_type::open(folder / name, options);
    return opened ? opened->sign({}).error().code : opened.error().code;
  }

  [[nodiscard]] bool warned(hbs::warning_kind kind) const {
    return std::ranges::count(warnings, kind) != 0;
  }

  /// Within `witnesses`.
  [[nodiscard]] std::string witness_name(const char* name = "key") const {
    return open_file(name).store.witness_path().filename();
  }

  scratch folder;
  scratch witnesses;
  hbs::key_options options;
  std::vector<hbs::warning_kind> warnings;
  blob public_key;
};

}  // namespace test
