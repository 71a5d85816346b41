#include <string>

#include "support/desk.hpp"
#include "support/plain.hpp"

namespace test::audit_test {
namespace {

/// Signatures by the plain implementation, which keeps no state.
struct careless_signer : desk {
  explicit careless_signer(std::string set, plain::paths paths = plain::paths::real)
      : aliases(std::move(set)), kind(paths) {}

  void sign(const std::string& name, std::uint64_t index) const {
    const auto made =
        plain::sign(aliases, seeded().bytes(aliases[0] == 'l' ? 48 : 96), index, text(name), kind);
    folder.write("public", made.public_key);
    folder.write(name, text(name));
    folder.write(name + ".sig", made.signature);
  }

  std::string aliases;
  plain::paths kind;
};

}  // namespace

TEST_CASE("an audit finds an index that signed twice and says whether that is verified") {
  for (const auto& [aliases, scheme] :
       {std::pair{"lms_sha256_m32_h5_w2,lms_sha256_m32_h5_w1", "hss"},
        {"xmssmt_sha2_20_4_256", "xmssmt"}}) {
    const careless_signer d(aliases);
    const std::string audit = std::string("hbs audit public --scheme ") + scheme + " ";
    d.sign("one", 37);
    d.sign("same leaf of another tree", 5);
    d.sign("same tree", 38);
    d.succeeds("cp one.sig copy; " + audit + "*.sig one.sig",
               "4 verified\nhighest index: 38\nno one-time key");
    d.succeeds(audit + "one.sig copy", "1 unverified");
    d.sign("two", 37);
    d.ends(1, audit + "*.sig", "REUSE: index 37 signed 2 different");
    d.ends(1, "rm two; " + audit + "*.sig", "REUSE (unverified): index 37");
    d.ends(1, "echo changed > two; " + audit + "*.sig", "two.sig: INVALID");
    d.ends(1, audit + "*.sig missing", "REUSE (unverified): index 37");
    d.ends(2, audit + "one.sig missing", "1 unreadable");
    d.succeeds("rm 'same tree'; " + audit + "one.sig same*.sig",
               "highest index: 38 (unverified)\nhighest verified index: 37");
  }
}

TEST_CASE("an audit names each signature that it could not verify") {
  const desk d;
  d.succeeds("hbs keygen other --params lms_sha256_m32_h5_w4; hbs sign other a -o lone.sig");
  d.succeeds("hbs audit key.pub lone.sig", "lone.sig: unverified: there is no file lone");
  d.succeeds("hbs audit key.pub lone.sig", "no signature was verified");
  d.succeeds("mv lone.sig odd; hbs audit key.pub odd", "odd: unverified: its name is not FILE.sig");
}

TEST_CASE("an audit searches folders so that one run sees every signature") {
  const desk d;
  d.succeeds(
      "mkdir -p all/1/deep all/2 none; cp key copy; echo 1 > all/1/deep/x; echo 2 > all/2/y");
  d.succeeds("hbs sign key all/1/deep/x && hbs audit key.pub all", "1 verified");
  d.ends(1, "hbs sign copy all/2/y --no-witness; hbs audit key.pub all", "REUSE: index 0");
  d.ends(1, "mv all/2 old; ln -s ../old all/2; ln -s .. all/1/up; hbs audit key.pub all",
         "signatures: 2 verified");
  d.ends(2, "hbs audit key.pub none all/2", "no file named *.sig");
}

TEST_CASE("an audit finds an upper key that signed two lower trees") {
  const careless_signer d("lms_sha256_m32_h5_w2,lms_sha256_m32_h5_w1");
  d.sign("one", 64);
  const blob key = d.folder.read("public");
  // The same top tree, over a lower tree of another kind.
  const auto other = plain::sign("lms_sha256_m32_h5_w2,lms_sha256_m32_h5_w2", seeded().bytes(48),
                                 65, text("two"), plain::paths::real);
  REQUIRE(other.public_key == key);
  d.folder.write("two", text("two"));
  d.folder.write("two.sig", other.signature);
  d.ends(1, "hbs audit public one.sig two.sig", "REUSE: one-time key 2 of level 0 signed 2");

  const careless_signer layers("xmssmt_sha2_20_4_256", plain::paths::invented);
  layers.sign("one", 3U << 10U);
  const blob first = layers.folder.read("one.sig");
  const std::size_t second_layer = 3 + 32 + 72 * 32;
  layers.folder.write("two.sig", flipped(flipped(first, 2), second_layer));
  layers.ends(1, "hbs audit public --scheme xmssmt *.sig",
              "REUSE (unverified): one-time key 96 of level 2");
}

TEST_CASE("an audit counts past 64 bits and leaves out what is no signature") {
  const std::string tall = "lms_sha256_m32_h25_w1";
  const careless_signer d(tall + "," + tall + "," + tall, plain::paths::invented);
  d.sign("one", 1);
  const blob signature = d.folder.read("one.sig");
  d.folder.write("high", with_word(signature, 4, 1U << 24U));
  d.succeeds("hbs audit public high", "highest index: 18889465931478580854785 (unverified)");
  for (const blob& bad : {blob(), to_blob(view(signature).first(9000)), signature + blob(1),
                          with_word(signature, 0, 1), with_word(signature, 4, 1U << 25U),
                          with_word(signature, 8, 2)}) {
    d.folder.write("bad", bad);
    d.ends(1, "hbs audit public one.sig bad", "1 verified; 1 invalid\nhighest index: 1\n");
  }
}

}  // namespace test::audit_test
