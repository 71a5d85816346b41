// CMS and COSE, through sign, verify, inspect and audit.

#include "support/containers.hpp"
#include "support/desk.hpp"
#include "support/json_lines.hpp"
#include "support/text_forms.hpp"

namespace test::container_test {

TEST_CASE("CMS and COSE are signed and verified, detached or attached, and logged") {
  for (const std::string options :
       {"lms_sha256_m32_h5_w4", "lms_shake_m24_h5_w4,lms_shake_m24_h5_w2",
        "lms_sha256_m24_h5_w4 --scheme lms"}) {
    const desk d("--params " + options);
    d.folder.write("long", seeded().bytes(300000));
    d.succeeds(": > empty");
    for (const std::string format : {"cms", "cose"}) {
      d.succeeds("hbs sign key a long empty --format " + format +
                 " && hbs verify key.pub --all a long empty");
      d.ends(1, "hbs verify key.pub long a.sig", "does not match");
      d.ends(1, "hbs verify key.pub --attached a.sig", "detached");
      d.succeeds("cat long | hbs sign key - -o - --fast-verify 4 --format " + format +
                 " | base64 > piped");
      d.succeeds("cat long | hbs verify key.pub - piped");

      d.succeeds("hbs sign key a empty --attach --format " + format);
      d.succeeds("hbs verify key.pub --attached a.sig -o out && cmp a out",
                 "dates, names or revocation");
      d.succeeds("hbs verify key.pub --attached empty.sig -o out && cmp empty out");
      d.succeeds("hbs verify key.pub a");
      d.ends(1, "hbs verify key.pub empty a.sig", "differs from this file");
      d.ends(1, "hbs verify key.pub a empty.sig", "differs from this file");
      d.succeeds("cat long | hbs sign key - -o whole --attach --format " + format);
      d.succeeds("cat whole | hbs verify key.pub --attached - -o - >out 2>&1 && cmp long out");
      d.ends(2, "hbs verify key.pub whole", "give --attached");

      const nlohmann::json line = json_lines(as_text(d.folder.read("key.log"))).back();
      CHECK(line["format"] == format);
      CHECK(line["size"] == 300000);
      CHECK(line["sha256"] == to_hex(plain::hash("SHA256", 32, d.folder.read("long"))));
      const nlohmann::json shown = json_lines(d.run("hbs inspect whole --json").out).front();
      CHECK((shown["index"] == line["index"] && shown["content_size"] == 300000));
      d.succeeds("rm piped; hbs audit key.pub . --log key.log", "signatures: 4 verified\n");
    }
  }
}

TEST_CASE("the command writes the COSE of RFC 8778, and takes external data and COSE keys") {
  const desk d;
  d.succeeds("echo board > aad; hbs sign key a --format cose --aad aad --attach");
  d.succeeds("hbs pubkey key --format raw -o raw; hbs pubkey key.pub --format cose -o key.cose");
  const blob raw = d.folder.read("raw");
  const blob message = d.folder.read("a.sig");
  const cose_parts parts{.payload = d.folder.read("a"), .external = text("board\n")};
  const view signature = view(message).subspan(parts.start().size() + 3);
  CHECK(message == parts.start() + cbor_bytes(signature));
  CHECK(plain::verify_hss(raw, parts.signed_bytes(), signature));
  CHECK(d.folder.read("key.cose") == from_hex("a4010502") + cbor_bytes(view(raw).subspan(12, 16)) +
                                         from_hex("03382d20") + cbor_bytes(raw));

  d.succeeds("hbs verify key.cose a --aad aad && base64 key.cose | hbs pubkey - | cmp - key.pub");
  d.succeeds("hbs inspect key.cose", "COSE, RFC 8778");
  d.ends(1, "hbs verify key.cose --attached a.sig", "does not match");
  d.refuses(2, "hbs sign key a -o key.cose", "it is a public key");
  d.refuses(2, "hbs sign key a --format cose --aad aad -o aad", "an input");
  d.ends(1, "hbs sign key a; hbs verify key.pub a --aad aad", "it is not COSE");
  d.ends(1, "hbs sign key a --format cms; hbs verify key.pub a --aad aad", "only COSE");
  d.ends(1, "hbs verify key.pub a --prehash sha256", "only for a raw signature");
  d.folder.write("ec", from_hex("a2010220") + cbor_bytes(raw));
  d.ends(2, "hbs verify ec a", "COSE key of another algorithm");
}

TEST_CASE("options that do not fit a format spend no index") {
  const desk d;
  d.succeeds("hbs keygen x --params xmssmt_sha2_20_4_192; hbs sign key a --format cose -o cose");
  for (const std::string format : {"cms", "cose"}) {
    d.refuses(2, "hbs sign x a --format " + format, "no CMS or COSE form");
    d.refuses(2, "hbs sign key a --prehash sha256 --format " + format, "--prehash");
    d.refuses(2,
              "cat a | hbs sign key - -o out --expect-sha256 " + std::string(64, '0') +
                  " --format " + format,
              "another file");
    d.refuses(2,
              "truncate -s 1073741825 huge; hbs sign key a huge --attach --format " + format +
                  "; code=$?; rm huge; exit $code",
              "over 1 GiB");
  }
  d.refuses(2, "hbs pubkey x --format cose", "no COSE form");
  d.refuses(1, "hbs verify x.pub a cose", "no CMS or COSE form");
  d.refuses(2, "hbs sign key a --attach", "--attach needs");
  d.refuses(2, "hbs sign key a --format cose --cert key.pub", "only for --format cms");
  d.refuses(2, "hbs sign key a --format cms --aad a", "only for --format cose");
  d.refuses(2, "hbs sign key a --format cose --aad missing", "cannot read missing");
  d.refuses(2, "hbs sign key a --format cms --cert key.pub", "not a certificate, but a public key");
  d.refuses(2, "hbs sign key a --format cms --cert cose", "it is COSE, and not a certificate");
  CHECK(d.next_of("key") == 1);
  CHECK(d.next_of("x") == 0);
}

TEST_CASE("attached content is written only if it is valid, and over nothing that matters") {
  const desk d;
  d.succeeds(
      "hbs sign key a -o raw; hbs sign key a --format cms --attach -o whole; echo old > out; cp "
      "key.pub copy.pub");
  blob changed = d.folder.read("whole");
  *std::ranges::search(changed, text("line")).begin() = 'f';
  d.folder.write("changed", changed);
  d.refuses(1, "hbs verify key.pub --attached changed -o out", "does not match the digest");
  CHECK(d.run("hbs verify key.pub --attached changed -o -").out.empty());
  CHECK(json_lines(d.run("hbs verify key.pub --attached changed --json").out).front()["valid"] ==
        false);
  d.refuses(1, "cat whole a | hbs verify key.pub --attached - -o out", "bytes after its end");
  d.refuses(1, "hbs verify key.pub --attached raw", "a raw signature");
  d.refuses(1, "hbs verify key.pub --attached a", "it is not CMS, COSE");
  for (const std::string kept : {"key", "key.pub", "key.log", "whole", "copy.pub"})
    d.refuses(2, "hbs verify key.pub --attached whole -o " + kept, "will not overwrite");
  d.refuses(2, "hbs verify key.pub --attached whole -o - --json", "--json needs");
  d.refuses(2, "hbs verify key.pub --attached a whole", "takes one FILE");
  d.refuses(2, "hbs verify key.pub a whole -o out", "--attached");
  d.refuses(2, "hbs verify whole a", "this is CMS");

  const plain_signer signer;
  d.folder.write("other.pub", signer.key());
  d.folder.write(
      "ber", cms_parts{.spelled_content = indefinite(
                           0x24, der_element(4, text("the ")) + der_element(4, text("content")))}
                 .file());
  CHECK(d.run("hbs verify other.pub --attached ber -o -").out == "the content");
}

TEST_CASE("a container may be larger than a signature, up to a limit that is refused at once") {
  const desk d;
  d.succeeds("head -c 9000000 /dev/urandom > long; hbs sign key long --format cose --attach");
  d.succeeds("cat long.sig | hbs verify key.pub --attached - -o - | cmp - long");
  d.succeeds("hbs verify key.pub long && hbs audit key.pub long.sig && hbs inspect long.sig",
             "9000000");
  d.succeeds("truncate -s 1100M long.sig");
  for (const std::string line :
       {"verify key.pub --attached long.sig", "verify key.pub long", "inspect long.sig"})
    d.ends(2, within_memory(64) + "hbs " + line, "up to 1 GiB");
  d.ends(2, within_memory(64) + "hbs verify key.pub --attached /dev/zero", "too large");
}

TEST_CASE("a file of 2 GiB is signed and verified detached in 64 MiB") {
  const desk d("--params lms_sha256_m32_h5_w4 --no-log");
  d.succeeds(std::string("truncate -s ") + (HBS_INSTRUMENTED != 0 ? "20M" : "2G") + " image");
  for (const std::string format : {"cms", "cose"}) {
    d.succeeds(within_memory(64) + "hbs sign key image --format " + format);
    d.succeeds(within_memory(64) + "hbs verify key.pub image", "image: valid");
  }
}

TEST_CASE("an audit finds reuse across raw signatures and containers") {
  const desk d;
  d.succeeds(
      "cp key twin; cp key third; mkdir all; echo b > all/b; echo c > all/c; hbs sign key a");
  d.succeeds("hbs sign twin all/b --format cms -o all/b.p7s --no-witness");
  d.succeeds("hbs cert third --subject CN=x -o all/root.pem --no-witness");
  d.succeeds(
      "hbs keygen other --params lms_sha256_m32_h5_w4; hbs cert other --subject CN=y -o "
      "all/other.pem");
  const finished ran = d.run("hbs audit key.pub a.sig all --log key.log --json");
  const nlohmann::json report = json_lines(ran.out).front();
  CHECK(ran.status == 1);
  CHECK(ran.said("all/other.pem has a signature that is not this key's"));
  CHECK((report["verified"] == 3 && report["logged_otherwise"] == 2 && report["invalid"] == 0));
  CHECK(report["reuse"].at(0)["names"].size() == 3);
  CHECK(report["reuse"].at(0)["evidence"] == "verified");
  d.ends(1, "hbs audit key.pub all/other.pem", "INVALID");
  // The signed attributes of CMS show whose it is, even without its content.
  d.ends(1, "rm all/b; mkdir lone; mv all/b.p7s lone; hbs audit key.pub a.sig lone --json",
         R"("evidence":"verified")");
  d.succeeds("hbs sign key a --format cose -o lone/b.p7s; hbs audit key.pub lone");
  d.ends(1, "hbs audit key.pub lone --strict", "there is no file lone/b");
  d.ends(1, "echo other > lone/b; hbs audit key.pub lone --strict", "does not match");
  d.ends(1,
         "hbs sign key all/c --format cose --attach; echo d > all/c; hbs audit key.pub all/c.sig",
         "differs");
  d.ends(2, "mkdir none; mv all/other.pem none; hbs audit key.pub none",
         "no container that this key has signed");
}

TEST_CASE("a log has a container that was built by hand around a raw signature") {
  const desk d;
  const cose_parts cose;
  const cms_parts cms;
  d.folder.write("cose", cose.signed_bytes());
  d.folder.write("cms", der_element(0x31, *cms.attributes));
  d.succeeds("hbs sign key cose cms; mkdir all");
  d.folder.write("all/update.cose", cose.start() + cbor_bytes(d.folder.read("cose.sig")));
  d.folder.write("all/update.p7m", cms.with_signers(cms.signer_with(d.folder.read("cms.sig"))));
  d.succeeds("hbs audit key.pub all --log key.log --strict", "2 verified");
}

}  // namespace test::container_test
