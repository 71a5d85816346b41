// The hardware verifier, at its own ports.

#include <regex>

#include "lms_xmss_verifier_1.h"
#include "lms_xmss_verifier_4.h"
#include "short_verifier_w4.h"
#include "software.hpp"
#include "support/plain.hpp"
#include "support/records.hpp"
#include "verifier_bench.hpp"
#include "xmss_verifier_1.h"
#include "xmss_verifier_4.h"

namespace test::verifier_test {
namespace {

using fpga::scheme;
using hbs::verdict;

const char* const lms_w4 = "lms_sha256_m32_h10_w4";
const char* const xmss_10 = "xmss_sha2_10_256";

/// The signature is made by the plain implementation, under a root that it makes up.
struct sample {
  sample(const std::string& set, blob text, std::uint64_t index = 357)
      : kind(set.starts_with("lms") ? scheme::hss : scheme::xmss), message(std::move(text)) {
    const blob seed = seeded().bytes(kind == scheme::hss ? 48 : 96);
    plain::signed_message made = plain::sign(set, seed, index, message, plain::paths::invented);
    key = std::move(made.public_key);
    signature = std::move(made.signature);
  }

  scheme kind;
  blob message;
  blob key;
  blob signature;
};

template <class Model>
struct core : fpga::verifier_bench<Model> {
  using fpga::verifier_bench<Model>::verifier_bench;

  verdict on(scheme kind, view key, view message, view signature) {
    const std::uint8_t code = this->verify(kind, key, message, signature).verdict;
    return code == fpga::verification::valid ? verdict::valid : verdict{code};
  }
  verdict on(const sample& it) { return on(it.kind, it.key, it.message, it.signature); }
};

/// A record of any other set must be refused. Returns how many were valid, and how many were not.
template <class Model>
std::pair<unsigned, unsigned> check_records(const char* folder, const std::regex& applicable) {
  std::pair<unsigned, unsigned> counts;
  int seed = 0;
  for (const record& r : read_records(folder)) {
    if (!r.has("signature")) continue;
    INFO(r.where);
    const scheme lms = r["scheme"] == "hss" ? scheme::hss : scheme::lms;
    const bool applies = std::regex_match(r["params"], applicable);
    const bool is_valid = applies && (!r.has("result") || r["result"] == "valid");
    const verdict found = core<Model>(rough(++seed))
                              .on(r["scheme"].starts_with("xmss") ? scheme::xmss : lms,
                                  r.bytes("public_key"), r.bytes("message"), r.bytes("signature"));
    CHECK((found == verdict::valid) == is_valid);
    if (applies) ++(is_valid ? counts.first : counts.second);
  }
  std::cout << folder << ": " << counts.first << " valid, " << counts.second << " invalid\n";
  return counts;
}

template <class Model>
void check_xmss_records() {
  const auto [valid, invalid] = check_records<Model>("xmss", std::regex("XMSS-SHA2_.._256"));
  CHECK((valid > 20 && invalid > 10));
}

template <class Model>
void check_lms_records() {
  const std::regex applicable("LMS_SHA256_M32_H[0-9]+/LMOTS_SHA256_N32_W[48]");
  const auto [valid, invalid] = check_records<Model>("lms", applicable);
  CHECK((valid > 20 && invalid > 10));
}

template <class Model>
void check_lengths(const char* set, std::size_t first, std::size_t last) {
  core<Model> verifier(rough());
  for (std::size_t size = first; size <= last; ++size) {
    CAPTURE(size);
    CHECK(verifier.on(sample(set, seeded(size).bytes(size))) == verdict::valid);
  }
}

/// Makes one change at a time, and expects the verdict that the library gives for `Scheme`.
template <class Model, class Scheme>
void check_damage(const char* set) {
  const sample good(set, text("an image"));
  core<Model> verifier(rough());
  const auto check = [&](view key, view message, view signature) {
    const verdict expected = hbs::verify<Scheme, hbs::small_profile>(key, message, signature);
    REQUIRE(expected != verdict::valid);
    CHECK(verifier.on(good.kind, key, message, signature) == expected);
  };
  const auto resized = [](blob data, int by) {
    data.resize(static_cast<std::size_t>(std::ssize(data) + by));
    return data;
  };
  for (const int by : {-33, -4, -1, 1, 3, 4}) {
    CAPTURE(by);
    check(resized(good.key, by), good.message, good.signature);
    check(good.key, good.message, resized(good.signature, by));
  }
  check({}, good.message, good.signature);
  check(good.key, good.message, {});
  check(good.key, resized(good.message, 1), good.signature);
  // These reach every type code, the index, and every word of the root.
  for (std::size_t at = 0; at < good.key.size(); at += 4) {
    CAPTURE(at);
    check(flipped(good.key, at), good.message, good.signature);
  }
  const std::size_t path = good.signature.size() - 320;
  for (const std::size_t at :
       {0UL, 3UL, 4UL, 8UL, 11UL, 12UL, 999UL, path - 4, path - 1, path + 319}) {
    CAPTURE(at);
    check(good.key, good.message, flipped(good.signature, at));
  }
  check(good.key, good.message,
        with_word(good.signature, good.kind == scheme::hss ? 4 : 0, 1024 + 357));
  CHECK(verifier.on(good) == verdict::valid);
}

template <class Model>
void check_restarts(const char* set) {
  const sample good(set, seeded().bytes(200));
  core<Model> verifier(rough());
  seeded random;
  for (const std::uint64_t most : {30U, 200U, 400U, 800U, 5000U, 20000U}) {
    const std::uint64_t cycles = most - random.index_below(most / 2);
    CAPTURE(cycles);
    CHECK(verifier.verify(good.kind, good.key, good.message, good.signature, cycles).verdict == 0);
    CHECK(verifier.on(good) == verdict::valid);
  }
}

template <class Model>
std::uint64_t cycles_of(const char* set) {
  const sample it(set, blob(32));
  return core<Model>().verify(it.kind, it.key, it.message, it.signature).cycles;
}

}  // namespace

TEST_CASE("one core gives the known XMSS verdicts", "[vectors]") {
  if (have_vectors()) check_xmss_records<xmss_verifier_1>();
}

TEST_CASE("four cores give the known XMSS verdicts", "[vectors]") {
  if (have_vectors()) check_xmss_records<xmss_verifier_4>();
}

TEST_CASE("one core with LMS gives the known verdicts of both schemes", "[vectors]") {
  if (!have_vectors()) return;
  check_lms_records<lms_xmss_verifier_1>();
  check_xmss_records<lms_xmss_verifier_1>();
}

TEST_CASE("four cores with LMS give the known verdicts of both schemes", "[vectors]") {
  if (!have_vectors()) return;
  check_lms_records<lms_xmss_verifier_4>();
  check_xmss_records<lms_xmss_verifier_4>();
}

TEST_CASE("a message may end at any byte of a block") {
  check_lengths<lms_xmss_verifier_1>(lms_w4, 0, 76);
  check_lengths<xmss_verifier_4>(xmss_10, 0, 68);
  check_lengths<lms_xmss_verifier_4>(lms_w4, 64, 68);
  check_lengths<xmss_verifier_1>(xmss_10, 54, 57);
  check_lengths<lms_xmss_verifier_1>(lms_w4, 300'001, 300'001);
}

TEST_CASE("the core refuses damaged input for the library's reason") {
  check_damage<xmss_verifier_4, hbs::xmss_sha2_10_256>(xmss_10);
  check_damage<lms_xmss_verifier_1, hbs::hss<hbs::lms_sha256_m32_h10_w4>>(lms_w4);
}

TEST_CASE("the first and the last index of every height verify") {
  core<lms_xmss_verifier_4> verifier(rough());
  for (const auto& [set, height] : {std::pair{"lms_sha256_m32_h5_w8", 5U},
                                    {"lms_sha256_m32_h15_w4", 15U},
                                    {"lms_sha256_m32_h20_w4", 20U},
                                    {"lms_sha256_m32_h25_w4", 25U},
                                    {"xmss_sha2_16_256", 16U},
                                    {"xmss_sha2_20_256", 20U}}) {
    INFO(set);
    CHECK(verifier.on(sample(set, {}, 0)) == verdict::valid);
    sample last(set, {}, (1U << height) - 1);
    CHECK(verifier.on(last) == verdict::valid);
    last.signature = with_word(last.signature, last.kind == scheme::hss ? 4 : 0, 1U << height);
    CHECK(verifier.on(last) == verdict::index_out_of_range);
  }
}

TEST_CASE("a core refuses a scheme that it was built without") {
  const sample good(xmss_10, {});
  CHECK(core<xmss_verifier_1>().on(scheme::hss, good.key, {}, good.signature) ==
        verdict::wrong_key_type);
  const sample lms(lms_w4, {});
  CHECK(core<lms_xmss_verifier_1>().on(scheme{3}, view(lms.key).subspan(4), {},
                                       view(lms.signature).subspan(4)) == verdict::wrong_key_type);
}

TEST_CASE("a verification that is abandoned leaves nothing behind") {
  check_restarts<lms_xmss_verifier_1>(lms_w4);
  check_restarts<xmss_verifier_4>(xmss_10);
}

TEST_CASE("a verifier with w = 4 and LUT RAM takes the library's signatures") {
  software_key<short_xmss<3, 2>> key;
  core<short_verifier_w4> verifier(rough());
  for (auto signer = key.open(); signer.remaining() != 0;) {
    const blob signature = sign_with(signer, text("a")).signature;
    CHECK(verifier.on(scheme::xmss, key.public_key, text("a"), signature) == verdict::valid);
    CHECK(verifier.on(scheme::xmss, key.public_key, text("b"), signature) == verdict::invalid);
  }
}

TEST_CASE("a verification takes the cycles that it did") {
  check_cycles(cycles_of<xmss_verifier_1>(xmss_10), 152'229);
  check_cycles(cycles_of<xmss_verifier_4>(xmss_10), 43'813);
  check_cycles(cycles_of<lms_xmss_verifier_1>(lms_w4), 39'537);
}

}  // namespace test::verifier_test
