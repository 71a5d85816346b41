#include <algorithm>

#include "hbs/runtime/names.hpp"
#include "support/any_key.hpp"
#include "support/catch.hpp"
#include "support/named_key.hpp"
#include "support/plain.hpp"

namespace test::property_test {
namespace {

using hbs::verdict;

struct triple {
  explicit triple(const std::string& aliases, seeded& random)
      : set(set_named(aliases)), message(random.bytes(40)) {
    const auto made =
        plain::sign(aliases, random.bytes(seed_size(set)), random.index_below(set.capacity()),
                    message, plain::paths::invented);
    key = made.public_key;
    signature = made.signature;
  }

  [[nodiscard]] verdict whole() const { return verify_any(set.scheme, key, message, signature); }

  hbs::parameters set;
  blob key;
  blob message;
  blob signature;
};

void flip(blob& data, std::size_t bit) {
  data[bit / 8] ^= static_cast<std::uint8_t>(1U << bit % 8);
}

/// One set of each hash suite and of each digit width, and some of several levels.
const char* const varied =
    "lms_sha256_m32_h25_w1 lms_sha256_m24_h5_w8 lms_shake_m32_h10_w2 lms_shake_m24_h15_w4 "
    "lms_sha256_m32_h5_w4,lms_sha256_m32_h10_w2,lms_sha256_m32_h5_w1 xmss_sha2_16_256 "
    "xmss_sha2_10_512 "
    "xmss_shake_10_256 xmss_shake_20_512 xmssmt_sha2_40_2_192 xmssmt_shake256_20_2_256 "
    "xmss_shake256_10_192";

}  // namespace

TEST_CASE("every changed bit of a key or message or signature is rejected") {
  seeded random;
  for (const std::string aliases :
       {"lms_sha256_m24_h5_w4", "lms_sha256_m24_h5_w4,lms_sha256_m24_h5_w4", "xmss_sha2_10_192"}) {
    triple t(aliases, random);
    std::size_t accepted = 0;
    for (blob* part : {&t.key, &t.message, &t.signature}) {
      for (std::size_t bit = 0; bit < 8 * part->size(); ++bit) {
        flip(*part, bit);
        accepted += t.whole() == verdict::valid ? 1U : 0U;
        flip(*part, bit);
      }
    }
    INFO(aliases);
    CHECK(accepted == 0);
    CHECK(t.whole() == verdict::valid);
  }
}

TEST_CASE("the streaming and the one-piece verifier agree and reject a random changed bit") {
  seeded random;
  for (const std::string& aliases : plain::split(varied, ' ')) {
    triple t(aliases, random);
    for (unsigned round = 0; round < 60; ++round) {
      blob& part = *std::array{&t.key, &t.message, &t.signature, &t.signature}[round % 4];
      // The fields that are parsed come first.
      const std::size_t bit = random.below(round % 4 == 3 ? 96 : 8 * part.size());
      INFO(aliases << ", round " << round << ", bit " << bit);
      flip(part, bit);
      const verdict whole = t.whole();
      CHECK(whole != verdict::valid);
      CHECK(verify_any(t.set.scheme, t.key, t.message, t.signature, 1 + random.below(50)) == whole);
      flip(part, bit);
    }
    CHECK(verify_any(t.set.scheme, t.key, t.message, t.signature, 7) == verdict::valid);
  }
}

TEST_CASE("any cutting of a message gives the same signature and the same verdict") {
  seeded random;
  const auto check = [&]<class Scheme>(Scheme /*scheme*/) {
    named_key<Scheme, hbs::cached<>, hbs::small_profile> key;
    for (unsigned round = 0; round < 100; ++round) {
      const blob message = random.bytes(random.below(700));
      const auto in_pieces = [&](const auto& sink) {
        for (view rest = message; !rest.empty();) {
          const view piece =
              rest.first(std::min<std::size_t>(rest.size(), random.below(2U << random.below(9))));
          sink(piece);
          rest = rest.subspan(piece.size());
        }
        return true;
      };
      blob signature(Scheme::signature_size);
      REQUIRE(key.open().sign_pieces([&](hbs::message_sink sink) { return in_pieces(sink); },
                                     signature, {.self_check = false}));
      REQUIRE(signature == sign_with(key.open(), message, {.self_check = false}).signature);
      hbs::verifier<Scheme, hbs::small_profile> stream(key.public_key, signature);
      in_pieces([&](view piece) { stream.update(piece); });
      REQUIRE(stream.finish() == verdict::valid);
    }
  };
  check(hbs::basic_lms<hbs::sha256, 32, 1, 2>{});
  check(hbs::basic_lms<hbs::shake256, 24, 1, 2>{});
  check(hbs::basic_xmss<hbs::sha512, 64, 2, 1>{});
}

}  // namespace test::property_test
