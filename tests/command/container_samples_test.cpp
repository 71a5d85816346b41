// Other tools' containers and private keys, each with the right result.

#include <fstream>
#include <sstream>

#include "hbs/container.hpp"
#include "support/desk.hpp"
#include "support/records.hpp"
#include "support/text_forms.hpp"

namespace test::container_samples_test {
namespace {

/// A desk on which the folder of samples is `name`.
struct desk_with : desk {
  desk_with(const std::string& name, const std::filesystem::path& samples) {
    succeeds("ln -s '" + samples.string() + "' " + name);
  }
};

/// The verb for a row of containers/INDEX.tsv, or nothing for a boot image.
std::string verb_for(const std::vector<std::string>& words) {
  const std::string& kind = words.at(0);
  if (kind == "csr")
    return words.at(1).substr(0, words.at(1).size() - 7) + "leaf.der --attached " + words.at(1);
  if (kind == "chain" || kind == "crl" || (kind == "cms" && words.size() == 3))
    return words.at(1) + " --attached " + words.back();
  if (kind == "cms") return words.at(1) + " " + words.at(3) + " " + words.at(2);
  if (kind != "cose/key.cose") return {};
  if (words.size() == 2) return kind + " --attached " + words.at(1);
  return kind + (words.at(2) == "--aad" ? " --attached " + words.at(1) + " --aad " + words.at(3)
                                        : " " + words.at(3) + " " + words.at(1));
}

}  // namespace

TEST_CASE("every sample of CMS, COSE and X.509 gets its right answer", "[vectors]") {
  if (!have_vectors()) return;
  const desk_with d("s", samples_folder() / "containers");
  std::ifstream index(samples_folder() / "containers/INDEX.tsv");
  unsigned count = 0;
  for (std::string line; std::getline(index, line);) {
    std::istringstream row(line);
    std::string answer;
    std::string checked_by;
    if (!(row >> answer >> checked_by) || answer == "#") continue;
    const std::vector<std::string> words{std::istream_iterator<std::string>(row), {}};
    const std::string verb = verb_for(words);
    if (verb.empty()) continue;
    // A certificate that is revoked has a good signature all the same, and so has its CRL.
    const bool holds = answer == "valid" || words.back().ends_with("crl_revoked.der");
    d.ends(holds ? 0 : 1, "cd s; hbs verify " + verb, holds ? ": valid" : ": INVALID");
    d.ends(1, "cd s; hbs verify \"$OLDPWD/key.pub\"" + verb.substr(verb.find(' ')), ": INVALID");
    ++count;
  }
  CHECK(count >= 59);
  d.succeeds("for f in s/pkix/* s/cose/*.cbor; do hbs inspect $f | grep -q '^index' || exit; done");
  d.succeeds(
      "for f in s/pkix/hss1_cms_[abnk]*; do hbs verify s/pkix/hss1_leaf.der --attached $f -o - | "
      "cmp - s/firmware.bin || exit; done");
  d.succeeds("hbs pubkey s/cose/key.raw --format cose | cmp - s/cose/key.cose");
  d.succeeds(
      "hbs audit s/pkix/hss2_root.der s/pkix/hss2_root.der s/pkix/hss2_leaf.der s/pkix/hss2_crl_*",
      "4 verified");
}

TEST_CASE("every known container is valid until any signed byte of it changes", "[vectors]") {
  if (!have_vectors()) return;
  const desk_with d("f", vectors_folder() / "files");
  unsigned count = 0;
  for (const record& r : read_records("files/index.rsp")) {
    const std::string& kind = r["kind"];
    if (kind != "certificate" && !kind.starts_with("cms") && !kind.starts_with("cose")) continue;
    const std::string file = "f/" + r["file"];
    d.folder.write("raw", r.bytes("public_key"));
    const bool is_issued = kind == "certificate" && r["issuer"] != "self";
    const std::string key = is_issued ? "f/" + r["issuer"] : "raw --scheme " + r["scheme"];
    const bool is_detached = r.has("content") && r["content"] == "detached";
    d.succeeds("hbs verify " + key + (is_detached ? " f/cms/content.txt " : " --attached ") + file);
    if (kind == "certificate")
      d.succeeds("hbs verify " + key + " --attached " + file.substr(0, file.size() - 3) + "pem");
    d.succeeds("hbs pubkey " + key + " -o signer");
    const hbs::public_key signer = *hbs::read_public_key(d.folder.read("signer"));
    const blob message = kind == "certificate" ? blob() : r.bytes("message");
    const auto verdict_on = [&](view data) {
      if (kind == "certificate") return hbs::verify_x509<hbs::any_scheme>(signer, data).answer;
      if (kind.starts_with("cose")) return hbs::verify_cose(signer.raw(), data).answer;
      return hbs::verify_cms(signer.raw(), data,
                             is_detached ? hbs::detached_content(message) : hbs::detached_content())
          .answer;
    };

    // Every byte of the signed parts, and of the signature one in sixteen.
    blob data = d.folder.read(file);
    REQUIRE(verdict_on(data) == hbs::verdict::valid);
    const hbs::container_outline outline = *hbs::outline_of(data);
    const view signature = outline.signatures.front();
    std::vector<std::pair<view, std::size_t>> parts{{signature, 16}, {outline.x509.signed_part, 1}};
    if (!message.empty() && !is_detached) parts.emplace_back(std::ranges::search(data, message), 1);
    if (r.has("signed_attributes") && r["signed_attributes"] == "present") {
      const auto first = std::ranges::search(data, from_hex("301806092a864886f70d010903")).begin();
      parts.emplace_back(view(&*first - 3, signature.data() - 19), 1);
    }
    unsigned accepted = 0;
    for (const auto& [part, step] : parts) {
      for (std::size_t at = 0; at < part.size(); at += step) {
        std::uint8_t& byte = data.at(static_cast<std::size_t>(&part[at] - data.data()));
        byte ^= 1U;
        accepted += verdict_on(data) == hbs::verdict::valid ? 1U : 0U;
        byte ^= 1U;
      }
    }
    CHECK(accepted == 0);
    ++count;
  }
  CHECK(count >= 21);
}

TEST_CASE("the sample private keys import, and sign on at their index", "[vectors]") {
  if (!have_vectors()) return;
  const desk_with d("t", samples_folder() / "other-tools");
  d.succeeds("tail -c 60 t/wolfboot-key-file/signing_key.der > wolf.pub");
  for (const auto& [format, file, open, index] :
       {std::tuple<std::string, std::string, std::string, std::string>{
            "pyhsslms", "t/pyhsslms-private-key/key.prv", "t/pyhsslms-private-key/key.pub", "4"},
        {"mcuboot", "t/mcuboot-private-key/key.pem", "t/mcuboot-private-key/pubkey", "2"},
        {"pkcs8", "t/pkcs8-lms-private-key/key.p8", "t/pkcs8-lms-private-key/pubkey", "3"},
        {"wolfboot", "t/wolfboot-key-file/signing_key.der", "wolf.pub", "3"}}) {
    d.succeeds("hbs inspect " + file, format);
    d.refuses(2, "hbs sign " + file + " a", "hbs import --format " + format);
    d.succeeds("hbs import " + format + " " + file,
               format == "mcuboot" ? "no public key came" : "the same as in");
    d.succeeds("hbs sign " + format + " a && hbs verify " + open + " a", "index " + index + ",");
    d.refuses(3, "hbs import again " + file + " --format " + format, "has signed here before");
  }
  d.succeeds("hbs inspect mcuboot --json", R"("scheme": "lms")");
  d.refuses(2, "hbs import new t/pyhsslms-1-private-key/key.prv",
            "numbers its chain secrets from 1");
  d.refuses(2, "hbs import new t/go-xmssmt-framing/private_key", "private key of go-xmssmt");
}

TEST_CASE("the other tools' sample signatures get the results that they should", "[vectors]") {
  if (!have_vectors()) return;
  const desk_with d("t", samples_folder() / "other-tools");
  const auto verify = [](const std::string& name) {
    return "cd t/" + name + "; hbs verify pubkey message signature";
  };
  d.ends(1, verify("lms-hss-conversion"), "give --scheme lms");
  d.succeeds(verify("lms-hss-conversion") + " --scheme lms");
  d.succeeds(
      "hbs pubkey t/lms-hss-conversion/pubkey -o framed; hbs pubkey framed --scheme lms -o bare");
  d.succeeds("hbs verify bare t/lms-hss-conversion/message t/lms-hss-conversion/signature");
  d.succeeds("hbs pubkey bare --scheme hss | cmp - framed");
  d.ends(1, verify("signed-digest"), "does not match");
  d.succeeds(verify("signed-digest") + " --prehash sha384");
  d.ends(2, verify("unregistered-sets"), "XMSS key of an unregistered set");
  d.ends(2, "hbs inspect t/unregistered-sets/pubkey", "XMSS key of an unregistered set");
  d.ends(2, verify("hbs-lms-rust-type-codes"), "wrong length for its type code");
  d.ends(2, verify("go-xmssmt-framing"), "go-xmssmt");
  d.ends(2, "hbs inspect t/go-xmssmt-framing/signature", "go-xmssmt");

  d.folder.write("mended", with_word(d.folder.read("t/go-xmssmt-framing/pubkey"), 0, 1));
  const std::string mended = "hbs verify mended --scheme xmss t/go-xmssmt-framing/message ";
  d.ends(1, mended + "t/go-xmssmt-framing/signature", "remove its first four bytes");
  d.succeeds("tail -c +5 t/go-xmssmt-framing/signature | " + mended + "-");
}

}  // namespace test::container_samples_test
