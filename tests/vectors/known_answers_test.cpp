#include <map>
#include <set>
#include <string>

#include "hbs/host/threads.hpp"
#include "hbs/verify.hpp"
#include "support/any_key.hpp"
#include "support/backends.hpp"
#include "support/plain.hpp"
#include "support/records.hpp"

namespace test::known_answers_test {
namespace {

/// The ACVP files of 2023 hash 32 bytes of seed at n = 24, where RFC 8554 has n. The library's keys
/// follow the RFC, so these records run its engine with one hash input replaced.
template <class Hash>
blob root_from_long_seed(const record& r) {
  using namespace hbs::detail;
  using standard = lms_inputs<hbs::hash_context<Hash, hbs::small_profile>, 24>;
  struct inputs : standard {
    using secret_key = hbs::bytes<32>;
    using standard::standard;
    void derive(hbs::bytes<24>& out, const secret_key& seed, std::uint32_t q, std::uint32_t i) {
      this->hash(out, this->chain_address(q, i, 0xFFU), seed);
    }
  };
  using long_seed_tree =
      tree_hasher<inputs, hbs::prefix_tweak, hbs::single_hash, hbs::standard_digits, 1>;
  keyed_tree<long_seed_tree> at{long_seed_tree(set_of(r).trees[0], r.bytes("i")), {}};
  *at.key = first_bytes<32>(r.bytes("seed"));
  hbs::bytes<24> root;
  REQUIRE(build_tree<10>(at, root, {}, {}) == hbs::status::ok);
  return to_blob(root);
}

void check_verdicts(const char* folder, std::size_t at_least) {
  if (!have_vectors()) return;
  std::size_t count = 0;
  for (const record& r : read_records(folder)) {
    if (!r.has("signature")) continue;
    INFO(r.where);
    const bool valid = !r.has("result") || r["result"] == "valid";
    on_each_backend([&] {
      const auto answer =
          verify_any(family_of(r), r.bytes("public_key"), r.bytes("message"), r.bytes("signature"));
      CHECK((answer == hbs::verdict::valid) == valid);
    });
    const auto exact =
        verify_any(set_of(r), r.bytes("public_key"), r.bytes("message"), r.bytes("signature"), 7);
    CHECK((exact == hbs::verdict::valid) == valid);
    ++count;
  }
  CHECK(count >= at_least);
}

/// Rebuilds keys and signatures from seeds. Records that share a key share its trees.
class rebuilder {
 public:
  void check(const record& r) {
    INFO(r.where);
    ++count;
    if (seed_of(r).size() != seed_size(set_of(r))) {
      const bool is_sha256 = set_of(r).trees[0].hash == hbs::hash_id::sha256;
      CHECK(to_blob(view(r.bytes("public_key")).last(24)) ==
            (is_sha256 ? root_from_long_seed<hbs::sha256>(r)
                       : root_from_long_seed<hbs::shake256>(r)));
      return;
    }
    const bool signs = r.has("index") && r.has("message");
    const hbs::worker_threads threads;
    // Roots are confirmed in the signer's own tests; here that would double the time.
    const hbs::keygen_options options{signs ? r.number("index") : 0, false, {{}, threads}};
    any_key& key = keys_
                       .try_emplace(r["scheme"] + r["params"] + r["public_key"], set_of(r),
                                    seed_of(r), options)
                       .first->second;
    CHECK(key.public_key() == r.bytes("public_key"));
    if (!signs) return;
    const blob signature = key.sign(r.number("index"), r.bytes("message"));
    if (r.has("signature")) CHECK(signature == r.bytes("signature"));
    if (r.has("signature_sha256")) {
      CHECK(signature.size() == r.number("signature_len"));
      CHECK(plain::hash("SHA256", 32, signature) == r.bytes("signature_sha256"));
    }
  }

  std::size_t count = 0;

 private:
  std::map<std::string, any_key> keys_;
};

/// The records with seeds whose tallest tree is in a range. Those of sign_legacy.rsp derive their
/// secrets in an older way, which this library verifies and does not make.
std::vector<record> seeded_records(const char* folder, unsigned lowest, unsigned highest) {
  std::vector<record> records = read_records(folder);
  std::erase_if(records, [&](const record& r) {
    return !(r.has("seed") || r.has("sk_seed")) ||
           r.where.find("sign_legacy") != std::string::npos || r.number("tree_height") < lowest ||
           r.number("tree_height") > highest;
  });
  return records;
}

void rebuild(const char* folder, unsigned lowest, unsigned highest, std::size_t at_least) {
  if (!have_vectors()) return;
  rebuilder keys;
  for (const record& r : seeded_records(folder, lowest, highest)) keys.check(r);
  CHECK(keys.count >= at_least);
}

}  // namespace

TEST_CASE("LMS and HSS verdicts match the known answers on every backend", "[vectors]") {
  check_verdicts("lms", 380);
}

TEST_CASE("XMSS verdicts match the known answers on every backend", "[vectors]") {
  check_verdicts("xmss", 230);
}

TEST_CASE("LMS and HSS keys and signatures of height 5 match the known answers", "[vectors]") {
  rebuild("lms", 1, 5, 245);
}

TEST_CASE("LMS and HSS keys and signatures of height 10 match the known answers", "[vectors]") {
  rebuild("lms", 6, 10, 189);
}

TEST_CASE("XMSS keys and signatures of height 5 match the known answers", "[vectors]") {
  rebuild("xmss", 1, 5, 223);
}

TEST_CASE("XMSS keys and signatures of height 10 match the known answers", "[vectors]") {
  rebuild("xmss", 6, 10, 160);
}

TEST_CASE("a key of height 15 or 16 matches the known answers in each scheme", "[vectors]") {
  if (!have_vectors()) return;
  const std::set<std::string> wanted{"LMS_SHA256_M32_H15/LMOTS_SHA256_N32_W4",
                                     "XMSS-SHAKE256_16_192"};
  for (const char* folder : {"lms", "xmss"}) {
    rebuilder keys;
    for (const record& r : seeded_records(folder, 15, 16)) {
      if (keys.count == 0 && r.has("message") && wanted.contains(r["params"])) keys.check(r);
    }
    CHECK(keys.count == 1);
  }
}

TEST_CASE("every LMS key of height 15 matches the known answers", "[.][tall]") {
  rebuild("lms", 11, 16, 128);
}
TEST_CASE("every XMSS key of height 16 matches the known answers", "[.][tall]") {
  rebuild("xmss", 11, 16, 16);
}

TEST_CASE("the registry has the listed names and codes and sizes", "[vectors]") {
  if (!have_vectors()) return;
  const std::vector<record> records = read_records("parameters.rsp");
  CHECK(records.size() == 157);
  for (const record& r : records) {
    INFO(r.where);
    const auto code = [&](const char* name) {
      return static_cast<std::uint32_t>(r.number(name, 16));
    };
    const auto set = r.has("oid") ? hbs::find_parameters(family_of(r), code("oid"))
                                  : hbs::find_parameters(code("lms_type"), code("ots_type"));
    REQUIRE(set);
    CHECK(*set == set_of(r));
    CHECK(name_of(*set).view() == r["params"]);
    CHECK(set->trees[0].chains() == r.number(r.has("p") ? "p" : "len"));
    CHECK(public_key_size(*set) == r.number("public_key_len"));
    CHECK(signature_size(*set) == r.number("signature_len"));
  }
}

TEST_CASE("the keys of RFC 9802 are read and written byte for byte", "[vectors]") {
  if (!have_vectors()) return;
  std::size_t count = 0;
  for (const record& r : read_records("files/index.rsp")) {
    if (!r["file"].starts_with("x509/rfc9802") || !r["file"].ends_with(".der") ||
        r["kind"] != "certificate")
      continue;
    INFO(r.where);
    const auto spki = (vectors_folder() / "files" / r["file"]).replace_extension(".spki.der");
    std::ifstream in(spki, std::ios::binary);
    const blob der(std::istreambuf_iterator<char>(in), {});
    const auto key = hbs::read_public_key(der);
    REQUIRE(key.error() == hbs::status::ok);
    CHECK(key->scheme() == family_of(r));
    CHECK(to_blob(key->raw()) == r.bytes("public_key"));
    CHECK(to_blob(write_public_key(*key, hbs::key_format::der)->view()) == der);
    ++count;
  }
  CHECK(count >= 3);
}

}  // namespace test::known_answers_test
