// libhbs, through its C header and the shared library.

#include "hbs/c/libhbs.h"

#include <cstring>
#include <string>
#include <vector>

#include "support/catch.hpp"
#include "support/desk.hpp"

namespace test::libhbs {
namespace {

hbs_verdict verify(const char* set, const blob& key, const blob& message, const blob& signature) {
  return hbs_any_verify(set, key.data(), key.size(), message.data(), message.size(),
                        signature.data(), signature.size());
}

hbs_source source_of(blob& contents) {
  const auto read = [](void* user, std::size_t offset, void* out, std::size_t size) {
    std::memcpy(out, static_cast<blob*>(user)->data() + offset, size);
    return size;
  };
  return {read, &contents, contents.size()};
}

/// The key of a desk, opened with the command's witness.
struct opened {
  explicit opened(const desk& d, const std::string& name = "key", hbs_key_options options = {}) {
    const std::string folder = d.folder / "state/hbs";
    options.size = sizeof options;
    if (options.witness_folder == nullptr) options.witness_folder = folder.c_str();
    options.user = &warnings;
    options.on_warning = [](void* to, const char* text) { *static_cast<std::string*>(to) += text; };
    status = hbs_signer_open(&signer, (d.folder / name).c_str(), &options, &error);
    signature.resize(hbs_signer_signature_size(signer));
  }
  opened(const opened&) = delete;
  opened& operator=(const opened&) = delete;
  ~opened() { hbs_signer_close(signer); }

  hbs_status sign(const blob& message) {
    return hbs_signer_sign(signer, message.data(), message.size(), signature.data(),
                           signature.size(), &index, &error);
  }
  [[nodiscard]] bool said(const char* words) const {
    return std::strstr(error.message, words) != nullptr;
  }

  hbs_signer* signer = nullptr;
  hbs_status status;
  hbs_error error{};
  std::string warnings;
  blob signature;
  std::uint64_t index = 0;
};

TEST_CASE("libhbs and the command share a key, and verify each other's signatures") {
  for (const std::string params :
       {"lms_sha256_m32_h5_w4", "lms_shake_m24_h5_w2 --scheme lms",
        "lms_sha256_m32_h5_w4,lms_sha256_m32_h5_w2", "xmssmt_sha2_20_4_256"}) {
    CAPTURE(params);
    const desk d("--params " + params);
    d.succeeds("seq 5000 >long; echo other >b; hbs sign key a; hbs pubkey key --format raw -o raw");
    const blob key = d.folder.read("key.pub");
    CHECK(verify(nullptr, key, d.folder.read("a"), d.folder.read("a.sig")) == HBS_VALID);
    CHECK(verify(nullptr, key, d.folder.read("b"), d.folder.read("a.sig")) == HBS_INVALID);

    opened ours(d);
    REQUIRE(ours.status == HBS_OK);
    CHECK(ours.warnings.find("it has a log") != std::string::npos);
    std::size_t size = 0;
    const std::uint8_t* const raw = hbs_signer_public_key(ours.signer, &size);
    CHECK(blob(raw, raw + size) == d.folder.read("raw"));
    const std::uint64_t left = hbs_signer_remaining(ours.signer);
    REQUIRE(ours.sign(d.folder.read("b")) == HBS_OK);
    CHECK(ours.index == 1);
    CHECK(hbs_signer_remaining(ours.signer) == left - 1);
    d.folder.write("b.sig", ours.signature);

    blob long_file = d.folder.read("long");
    const hbs_source message = source_of(long_file);
    const hbs_source signature = source_of(ours.signature);
    REQUIRE(hbs_signer_sign_from(ours.signer, &message, ours.signature.data(),
                                 ours.signature.size(), nullptr, nullptr) == HBS_OK);
    CHECK(hbs_any_verify_from(nullptr, key.data(), key.size(), &message, &signature) == HBS_VALID);
    d.folder.write("long.sig", ours.signature);
    d.succeeds("hbs verify key.pub b && hbs verify key.pub long && hbs sign key a --json",
               R"("index":3)");
  }
}

TEST_CASE("libhbs accepts only the family or the set that it is told to") {
  const desk d;
  d.succeeds("hbs sign key a; hbs keygen x --params xmss_sha2_10_256; hbs sign x a -o x.sig");
  d.succeeds("hbs pubkey x --format raw -o x.raw");
  const blob message = d.folder.read("a");
  const auto under = [&](const char* set, const char* key, const char* signature) {
    return verify(set, d.folder.read(key), message, d.folder.read(signature));
  };
  CHECK(under("hss", "key.pub", "a.sig") == HBS_VALID);
  CHECK(under("LMS_SHA256_M32_H5/LMOTS_SHA256_N32_W4", "key.pub", "a.sig") == HBS_VALID);
  CHECK(under("lms_sha256_m32_h10_w4", "key.pub", "a.sig") == HBS_WRONG_KEY_TYPE);
  CHECK(under("xmss", "key.pub", "a.sig") == HBS_WRONG_KEY_TYPE);
  CHECK(under("lms_sha256_m32_h5_w4", "x.pub", "x.sig") == HBS_WRONG_KEY_TYPE);
  CHECK(under("", "key.pub", "a.sig") == HBS_UNKNOWN_SET);
  CHECK(under(nullptr, "x.raw", "x.sig") == HBS_AMBIGUOUS_KEY);
  CHECK(under("xmss", "x.raw", "x.sig") == HBS_VALID);
  CHECK(under("XMSS-SHA2_10_256", "x.raw", "x.sig") == HBS_VALID);
  CHECK(under(nullptr, "key", "a.sig") == HBS_UNREADABLE_KEY);
  CHECK(std::string(hbs_any_verdict_text(HBS_AMBIGUOUS_KEY)).find("XMSS^MT") != std::string::npos);
  CHECK(hbs_any_verify(nullptr, nullptr, 60, nullptr, 0, nullptr, 0) == HBS_BAD_ARGUMENT);
  CHECK(hbs_any_verify_from(nullptr, message.data(), 1, nullptr, nullptr) == HBS_BAD_ARGUMENT);
}

TEST_CASE("a bad argument to libhbs costs no index") {
  const desk d;
  opened ours(d);
  blob& out = ours.signature;
  CHECK(hbs_signer_sign(nullptr, "a", 1, out.data(), out.size(), nullptr, nullptr) ==
        HBS_ERROR_ARGUMENT);
  CHECK(hbs_signer_sign(ours.signer, nullptr, 1, out.data(), out.size(), nullptr, nullptr) ==
        HBS_ERROR_ARGUMENT);
  CHECK(hbs_signer_sign(ours.signer, "a", 1, nullptr, out.size(), nullptr, nullptr) ==
        HBS_ERROR_ARGUMENT);
  CHECK(hbs_signer_sign_from(ours.signer, nullptr, out.data(), out.size(), nullptr, nullptr) ==
        HBS_ERROR_ARGUMENT);
  CHECK(hbs_signer_sign(ours.signer, "a", 1, out.data(), out.size() - 1, nullptr, &ours.error) ==
        HBS_ERROR_ARGUMENT);
  CHECK(ours.said("too small"));
  REQUIRE(ours.sign({}) == HBS_OK);
  CHECK(ours.index == 0);

  hbs_signer* none = ours.signer;
  const hbs_key_options unsized{};
  CHECK(hbs_signer_open(&none, "key", &unsized, nullptr) == HBS_ERROR_ARGUMENT);
  CHECK(none == nullptr);
  CHECK(hbs_signer_open(&none, nullptr, nullptr, nullptr) == HBS_ERROR_ARGUMENT);
  CHECK(hbs_signer_open(nullptr, "key", nullptr, nullptr) == HBS_ERROR_ARGUMENT);
  CHECK(hbs_signer_public_key(nullptr, nullptr) == nullptr);
  CHECK(hbs_signer_remaining(nullptr) == 0);

  hbs_key_options options{};
  options.witness_folder = "postgresql://host/database";
  CHECK(opened(d, "key", options).status == HBS_ERROR_ARGUMENT);
  CHECK(opened(d, "key.pub").status == HBS_ERROR_ARGUMENT);
  CHECK(opened(d, "absent").said("absent"));
  CHECK(opened(d, std::string(3000, 'x')).status == HBS_ERROR_SYSTEM);
}

TEST_CASE("libhbs keeps the guards of a key file") {
  const desk d;
  d.succeeds("cp key stale; hbs sign key a");
  const opened stale(d, "stale");
  CHECK(stale.status == HBS_ERROR_REFUSED);
  CHECK(stale.said("stale"));

  hbs_key_options options{};
  options.min_remaining = 30;
  opened ours(d, "key", options);
  CHECK(ours.sign({}) == HBS_OK);
  CHECK(ours.sign({}) == HBS_ERROR_EXHAUSTED);

  options.witness_program = "/nonexistent/helper";
  CHECK(opened(d, "key", options).status == HBS_ERROR_ARGUMENT);
  options.witness_address = "test://place";
  CHECK(opened(d, "key", options).status == HBS_ERROR_REFUSED);

  const hbs_source failing{[](void*, std::size_t, void*, std::size_t) { return std::size_t{0}; },
                           nullptr, 1};
  opened other(d);
  CHECK(hbs_signer_sign_from(other.signer, &failing, other.signature.data(), other.signature.size(),
                             nullptr, nullptr) == HBS_ERROR_SYSTEM);
  CHECK(other.signature == blob(other.signature.size()));
}

#if defined(HBS_WITH_SODIUM)
TEST_CASE("libhbs opens an encrypted key only with its passphrase") {
  const desk d;
  d.succeeds("echo sesame >words; hbs passphrase key --new-passphrase-file words");
  CHECK(opened(d).status == HBS_ERROR_PASSPHRASE);
  hbs_key_options options{};
  options.passphrase = "barley";
  CHECK(opened(d, "key", options).status == HBS_ERROR_PASSPHRASE);
  options.passphrase = "sesame";
  CHECK(opened(d, "key", options).sign({}) == HBS_OK);
}
#endif

}  // namespace
}  // namespace test::libhbs
