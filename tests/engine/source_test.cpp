#include <algorithm>

#include "hbs/verify.hpp"
#include "support/catch.hpp"
#include "support/plain.hpp"

namespace test::source_test {
namespace {

/// External flash that counts what is read, and changes each byte as soon as it has been.
struct watched_source {
  explicit watched_source(const blob& contents) : data(contents), times_read(contents.size()) {}

  [[nodiscard]] std::size_t size() const { return data.size(); }

  bool read(std::size_t offset, hbs::byte_span out) {
    for (std::size_t i = 0; i < out.size(); ++i) {
      out[i] = data.at(offset + i);
      data[offset + i] ^= 0xFFU;
      ++times_read[offset + i];
    }
    offsets.push_back(offset);
    longest = std::max(longest, out.size());
    // It fails with the right bytes in place, so only the error can give it away.
    return offsets.size() != fail_at;
  }

  blob data;
  blob times_read;
  std::vector<std::size_t> offsets;
  std::size_t longest = 0;
  std::size_t fail_at = 0;
};

template <class Scheme>
std::vector<std::size_t> check_sources(const std::string& aliases) {
  const blob message = seeded().bytes(1000);
  const plain::signed_message made = plain::sign(aliases, seeded().bytes(seed_size(Scheme::params)),
                                                 9, message, plain::paths::invented);
  const auto verify = [&](auto&& image, auto&& signature) {
    return hbs::verify_from<Scheme, hbs::small_profile>(made.public_key, image, signature);
  };
  watched_source image(message);
  watched_source signature(made.signature);
  CHECK(verify(image, signature) == hbs::verdict::valid);
  CHECK(image.times_read == blob(message.size(), 1));
  CHECK(signature.times_read == blob(made.signature.size(), 1));
  CHECK(signature.longest <= 48);
  CHECK(verify(watched_source(flipped(message, 999)), watched_source(made.signature)) ==
        hbs::verdict::invalid);
  CHECK(verify(watched_source(message), watched_source(made.signature + blob{0})) ==
        hbs::verdict::wrong_signature_length);
  CHECK(verify(watched_source(message), watched_source({})) ==
        hbs::verdict::wrong_signature_length);

  for (std::size_t read = 1; read <= image.offsets.size() + signature.offsets.size(); ++read) {
    watched_source failing_image(message);
    watched_source failing_signature(made.signature);
    const bool in_image = read <= image.offsets.size();
    (in_image ? failing_image : failing_signature).fail_at =
        in_image ? read : read - image.offsets.size();
    REQUIRE(verify(failing_image, failing_signature) == hbs::verdict::read_failed);
  }
  return signature.offsets;
}

}  // namespace

TEST_CASE("a source is read once in small pieces and a read error is never valid") {
  check_sources<hbs::hss<hbs::lms_sha256_m32_h15_w4>>("lms_sha256_m32_h15_w4");
  check_sources<hbs::xmss_sha2_10_256>("xmss_sha2_10_256");
  check_sources<hbs::xmssmt_sha2_20_2_192>("xmssmt_sha2_20_2_192");
}

TEST_CASE("a source that also converts to bytes is still asked to read") {
  struct unreadable : blob {
    static bool read(std::size_t /*offset*/, hbs::byte_span /*out*/) { return false; }
  };
  const auto made =
      plain::sign("xmss_sha2_10_256", seeded().bytes(96), 9, {}, plain::paths::invented);
  const auto verify = [&](auto&& signature) {
    return hbs::verify_from(hbs::family::xmss, made.public_key, watched_source({}), signature);
  };
  CHECK(verify(watched_source(made.signature)) == hbs::verdict::valid);
  CHECK(verify(unreadable{made.signature}) == hbs::verdict::read_failed);
}

TEST_CASE("an HSS child key is read before the signature over it") {
  using top = hbs::lms_sha256_m32_h10_w4;
  using bottom = hbs::lms_sha256_m32_h5_w2;
  const auto offsets =
      check_sources<hbs::hss<top, bottom>>("lms_sha256_m32_h10_w4,lms_sha256_m32_h5_w2");
  const std::size_t child_key = 4 + top::signature_size;
  CHECK(std::vector(offsets.begin(), offsets.begin() + 4) ==
        std::vector<std::size_t>{0, child_key, child_key + 8, 4});
}

}  // namespace test::source_test
