// No verb prints a private key or overwrites one, whichever tool made it.

#include <string>
#include <vector>

#include "support/desk.hpp"
#include "support/foreign_files.hpp"
#include "support/records.hpp"
#include "support/text_forms.hpp"

namespace test::private_key_test {
namespace {

void check_never_overwritten(const desk& d, view contents) {
  d.folder.write("secret", contents);
  for (const std::string line :
       {"hbs sign key a -o secret", "hbs pubkey key -o secret", "hbs sign key a -o - 1<>secret",
        "hbs pubkey key >>secret", "hbs params 1<>secret"}) {
    d.refuses(2, line, "private key");
  }
  d.refuses(2, "hbs keygen secret", "never overwrites");
  d.refuses(2, "hbs split key secret --count 1", "never overwrites");
  d.succeeds("cp secret a.sig; cp secret new.cache; cp secret new.partial; cp secret key.cache");
  d.refuses(2, "hbs sign key a", "private key");
  d.ends(2, "hbs split key new --count 1", "it is a private key");
  d.ends(2, "rm new.cache; hbs keygen new", "it is a private key");
  d.succeeds("rm a.sig; hbs sign key a && cmp secret key.cache && cmp secret new.partial");
}

void check_never_printed(const desk& d, view contents) {
  d.folder.write("secret", contents);
  for (const std::string scheme : {"", " --scheme xmss", " --scheme xmssmt", " --scheme hss"}) {
    for (const std::string line : {"hbs pubkey secret --format hex", "hbs pubkey - < secret",
                                   "hbs verify secret a", "hbs audit secret a"}) {
      const finished ran = d.run(line + scheme);
      INFO(line << scheme << ": " << ran.err);
      CHECK((ran.status == 2 && ran.out.empty() && ran.said("this is a private key")));
    }
    const finished ran = d.run("hbs inspect secret" + scheme);
    CHECK((ran.said("private key") || ran.said("--scheme says")));
    CHECK((!ran.said("fingerprint") || ran.said("wolfboot") || ran.said("pkcs8")));
  }
  d.refuses(2, "hbs import new secret --format seed --next-index 0 --params xmss_sha2_10_192",
            "private key");
}

/// One tree's key as pyhsslms writes it.
blob one_tree(const std::string& codes, std::size_t n) {
  return from_hex(codes) + seeded().bytes(n + 16) + big_endian(4, 4);
}

}  // namespace

TEST_CASE("the layouts of other tools' private keys are known in any encoding") {
  const blob seed = seeded().bytes(48);
  const blob hss_key = from_hex("000000010000000500000004") + seed;
  const blob version_2 = from_hex("00000001111111110000003c") + one_tree("0000000500000003", 32);
  for (const blob& file :
       {from_hex("0000000100000020") + one_tree("0000000500000003", 32), version_2,
        from_hex("000000011111111100000034") + one_tree("0000000a00000007", 24),
        with_word(version_2, 0, 2) + seeded().bytes(1360), one_tree("0000001400000010", 24),
        cisco_file(3, "54", seed) + hss_key, cisco_file(3, "5454545454545454", seed),
        from_hex("4089430a5ced6844") + seeded().bytes(124)}) {
    for (const blob& spelled : {file, text(to_hex(file)), text(to_base64(file))}) {
      INFO(to_hex(view(spelled).first(16)));
      const desk d;
      check_never_printed(d, spelled);
      check_never_overwritten(d, spelled);
    }
  }
}

TEST_CASE("a private key in a bundle with its public key is not overwritten") {
  const desk d;
  d.folder.write("bundle",
                 text(to_pem("PRIVATE KEY", seeded().bytes(60))) + d.folder.read("key.pub"));
  d.succeeds("hbs pubkey bundle | cmp - key.pub");
  d.refuses(2, "hbs pubkey bundle -o bundle", "private key");
  d.refuses(2, "hbs sign key a -o bundle", "private key");
}

TEST_CASE("no sample private key is printed or overwritten", "[vectors]") {
  if (!have_vectors()) return;
  for (const char* name : {"pyhsslms-1-private-key/key.prv", "pyhsslms-private-key/key.prv",
                           "mcuboot-private-key/key.pem", "pkcs8-lms-private-key/key.p8",
                           "wolfboot-key-file/signing_key.der", "go-xmssmt-framing/private_key"}) {
    INFO(name);
    const desk d;
    d.succeeds("cp '" + (samples_folder() / "other-tools" / name).string() + "' sample");
    check_never_printed(d, d.folder.read("sample"));
    check_never_overwritten(d, d.folder.read("sample"));
  }
}

TEST_CASE("no verb writes its messages into a key or its witness") {
  const desk d;
  for (const std::string verb : {"params", "status key", "sign key a", "advance key --to 1"}) {
    d.refuses(2, "hbs " + verb + " 1<>key", "will not overwrite standard output");
    d.refuses(2, "hbs " + verb + " >>$(echo state/hbs/*)", "a key's witness");
  }
  d.refuses(2, "hbs sign key missing 2<>key", "");
}

TEST_CASE("a file in the way of an unfinished key is named for what it is") {
  const desk d;
  d.succeeds("mv key q.partial; echo notes > r.partial");
  d.refuses(2, "hbs keygen q", "it is a private key of hbs");
  for (const std::string name : {"q", "r"}) CHECK(!d.run("hbs keygen " + name).said("delete"));
}

}  // namespace test::private_key_test
