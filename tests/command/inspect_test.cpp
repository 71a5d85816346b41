#include "support/desk.hpp"
#include "support/foreign_files.hpp"
#include "support/plain.hpp"
#include "support/text_forms.hpp"

namespace test::inspect_test {

TEST_CASE("inspect gives every form of a key one fingerprint and shows no secret") {
  const desk d;
  d.succeeds("hbs sign key a; hbs pubkey key --format raw -o raw; hbs pubkey key --format c -o c");
  const std::string fingerprint =
      "SHA256:" + to_hex(plain::hash("SHA256", 32, d.folder.read("raw")));
  for (const std::string file : {"key", "key.pub", "raw", "c", "- < raw"}) {
    d.succeeds("hbs inspect " + file, fingerprint);
    d.succeeds("hbs inspect " + file, "LMS_SHA256_M32_H5/LMOTS_SHA256_N32_W4");
  }
  d.succeeds("hbs inspect key --json", R"("next": 1, "end": 32)");
  d.succeeds("hbs inspect key.cache; hbs inspect state/hbs/*", "cache\ntype             witness");

  const blob seed = to_blob(view(d.folder.read("key")).subspan(63, 48));
  d.folder.write("seed", seed);
  d.folder.write("prv", cisco_file(7, "53", seed));
  d.succeeds("hbs inspect prv --json", R"("cnsa2": true, "next": 7})");
  d.refuses(2, "hbs inspect seed", "not a key");
  for (const std::string file : {"key", "seed", "prv", "- < key"}) {
    const finished ran = d.run("hbs inspect " + file);
    CHECK(!ran.said(to_hex(view(seed).first(6))));
    CHECK(!ran.said(as_text(view(seed).first(6))));
  }
}

TEST_CASE("inspect gives a signature's sets and index") {
  const desk d("--params lms_sha256_m32_h10_w4,lms_sha256_m32_h5_w2");
  d.succeeds(
      "hbs advance key --to 777; hbs sign key a; base64 a.sig | hbs inspect - --json",
      R"("encoding": "base64", "params": "LMS_SHA256_M32_H10/LMOTS_SHA256_N32_W4,LMS_SHA256_M32_H5/LMOTS_SHA256_N32_W2", "scheme": "hss", "signature_size": 7028, "index": 777})");
  d.succeeds("hbs inspect key.pub", "only a signature names the lower levels");
  d.refuses(2, "hbs inspect a.sig --scheme xmss", "it is hss");
  d.folder.write("x.sig", with_word(seeded().bytes(2500), 0, 1000));
  d.succeeds("hbs inspect x.sig", "XMSS-SHA2_10_256 or XMSS-SHAKE_10_256 or XMSS-SHAKE256_10_256");
  d.succeeds("hbs inspect x.sig --json", R"("index": 1000})");
  d.refuses(2, "head -c 999 a.sig | hbs inspect -", "(999 bytes)");
}

TEST_CASE("verify names a near miss") {
  const desk d;
  d.succeeds(
      "hbs sign key a; hbs pubkey key --format raw | tail -c +5 > bare; "
      "hbs keygen x --params xmss_sha2_10_256; hbs sign x a -o x.sig; hbs pubkey x --format hex -o "
      "x.hex");
  d.refuses(1, "tail -c +5 a.sig | hbs verify key.pub a -",
            "bare LMS signature, but the key has HSS framing");
  d.refuses(1, "hbs verify bare a", "HSS framing, but the key is bare LMS");
  d.succeeds(
      "tail -c +5 a.sig | hbs verify key.pub a - --scheme lms && hbs verify bare a --scheme hss");
  d.folder.write("two", with_word(blob(4) + d.folder.read("bare"), 0, 2));
  d.refuses(2, "hbs verify two a --scheme lms", "several levels");
  d.refuses(2, "hbs verify x.hex a x.sig", "--scheme xmssmt for XMSSMT-SHA2_20/2_256");
  d.refuses(1, "hbs verify x.hex a x.sig --scheme xmssmt", "XMSS and XMSS^MT are mixed up");
  d.refuses(1, "hbs verify key.pub a x.sig",
            "another parameter set: it has the form of xmss, XMSS-SHA2_10_256");
  d.refuses(1, "cat x.sig a | hbs verify x.pub a -",
            "message appended: of its 2508 bytes, the signature is the first 2500");
  d.succeeds("cat x.sig a > both");
  d.refuses(2, "hbs verify x.pub both", "message appended");
  d.refuses(2, "(cat bare; echo) | hbs verify - a", "newline added");
  d.refuses(1, "hbs verify key.pub a key.pub", "it is a key");
  d.refuses(2, "cat key.pub x.pub | hbs verify - a", "several keys");
  d.refuses(2, "echo ssh-rsa AAAA | hbs verify - a", "RSA");
  d.refuses(2, "hbs verify a.sig a", "this is a signature");
  d.refuses(1, "hbs verify key.pub a.sig a", "swapped");
  for (const std::string words :
       {"a key.pub", "a a.sig key.pub", "a.sig a key.pub", "key.pub a.sig"}) {
    d.refuses(2, "hbs verify " + words, "swapped");
  }
  d.refuses(2, "hbs sign a key", "swapped");
  d.refuses(2, "hbs sign key.pub a", "but a public key");
  CHECK(!d.run("echo >> a; hbs verify key.pub a").said("swapped"));
}

TEST_CASE("a file that is no signature at all is called that") {
  for (const std::string set : {"lms_sha256_m32_h5_w4", "xmss_sha2_10_256"}) {
    const desk d("--params " + set);
    d.folder.write("b", seeded().bytes(5000));
    d.succeeds("hbs sign key a b");
    d.refuses(1, "hbs verify key.pub a b", "it is not a signature");
    d.refuses(1, "hbs verify key.pub a b", "one FILE at a time");
    d.refuses(1, "hbs audit key.pub b", "it is not a signature");
    const blob cms = from_hex("06092a864886f70d010702") + seeded().bytes(3000);
    const blob cose = from_hex("8444a101382da0f6590930") + seeded().bytes(0x92F);
    for (const auto& [file, words] :
         {std::pair{blob(d.folder.read("a.sig").size(), 0xFF), "erased flash"},
          {blob(), "the file is empty"},
          {der_element(0x30, cms), "CMS"},
          {from_hex("3080") + cms, "CMS"},
          {text(to_pem("PKCS7", der_element(0x30, cms))), "CMS"},
          {blob{0xD2} + cose, "COSE"},
          {cose, "COSE"}}) {
      d.folder.write("other", file);
      d.refuses(1, "hbs verify key.pub a other", words);
    }
  }
}

TEST_CASE("a hex dump that cannot be read is named") {
  const desk d;
  d.succeeds("hbs sign key a; hbs pubkey key --format raw -o raw");
  d.folder.write("wide", text("00000000: " + to_hex(d.folder.read("raw")) + "  ....x.Z.\n"));
  for (const std::string line :
       {"hbs verify wide a", "hbs inspect wide", "od -tx1z raw | hbs pubkey -",
        "od -An -tx1z raw | hbs verify - a", "od -tx1z a.sig | hbs inspect -"}) {
    d.refuses(2, line, "it is a hex dump");
  }
  d.refuses(1, "od -tx1z a.sig | hbs verify key.pub a -", "it is a hex dump");
}

TEST_CASE("verify and audit read signatures as text and never change the message") {
  const desk d;
  d.succeeds(
      "hbs sign key a; base64 a.sig > b64; od -Ax -tx1 -v a.sig > dump; tr -d '\\r' < a > unix");
  d.succeeds(
      "hbs verify key.pub a b64 && hbs verify key.pub a dump && hbs audit key.pub a.sig b64 dump",
      "no one-time key signed twice");
  d.refuses(1, "hbs verify key.pub unix b64", "does not match");
  d.refuses(1, "sed '3s/./?/' b64 | hbs verify key.pub a -", "not wholly hex or base64");
}

TEST_CASE("a huge key or signature is refused in little memory") {
  const desk d;
  d.succeeds("hbs sign key a; truncate -s 20G huge");
  for (const std::string words :
       {"verify huge a", "verify key.pub a huge", "verify key.pub a /dev/zero", "inspect /dev/zero",
        "pubkey huge", "audit key.pub huge"}) {
    d.ends(2, within_memory(32) + "hbs " + words, "over 4 MiB");
  }
}

TEST_CASE("a file's name cannot act on the terminal or enter JSON or C") {
  const desk d;
  const std::string name = "k\x1B[2J\n\xC2\x9B\xFF\xE2\x80\xAE\xE2\x80\xAC\" é";
  d.folder.write(name, d.folder.read("key"));
  d.succeeds("hbs sign key k?[[]*",
             R"(k\x1b[2J\x0a\xc2\x9b\xff\xe2\x80\xae\xe2\x80\xac" é.sig: index 0)");
  for (const std::string verb : {"status --json", "inspect --json", "pubkey --format c"}) {
    const finished ran = d.run("hbs " + verb + " k*é");
    CHECK(ran.status == 0);
    CHECK(ran.out.find("2J") == std::string::npos);
    CHECK(!ran.said("\x1B"));
  }
}

TEST_CASE("a mistyped name gets a suggestion and each verb has an example") {
  const desk d;
  d.refuses(2, "hbs keygen k --params XMSS-SHA256_10_256", "did you mean XMSS-SHA2_10_256?");
  d.refuses(2, "hbs keygen k --params LMS_SHA256_M32_H10", "did you mean lms_sha256_m32_h10_w4?");
  d.refuses(2, "hbs keygen k --params lms_sha256_m32_h5_w8,lms-shake-m32-h5-w2",
            "did you mean lms_shake_m32_h5_w2?");
  CHECK(!d.run("hbs keygen k --params rsa").said("did you mean"));
  d.refuses(2, "hbs verfy", "did you mean verify?");
  for (const std::string verb : {"keygen", "sign", "verify", "pubkey", "status", "split", "advance",
                                 "audit", "import", "inspect", "params"}) {
    d.succeeds("hbs help " + verb, "Example: hbs " + verb);
  }
  d.succeeds("HBS_BACKEND=portable hbs --version", "backend portable");
}

}  // namespace test::inspect_test
