#include <algorithm>
#include <set>

#include "support/desk.hpp"
#include "support/plain.hpp"

namespace test::command_test {

TEST_CASE("the command's signatures pass the plain verifier in every scheme") {
  for (const std::string aliases :
       {"lms_shake_m24_h5_w8", "lms_sha256_m32_h5_w2,lms_sha256_m32_h10_w4", "xmss_sha2_10_192",
        "xmssmt_shake_20_4_256"}) {
    const desk d("--threads 3 --params " + aliases);
    d.succeeds("hbs sign key a && hbs verify key.pub a && hbs pubkey key --format raw -o raw",
               "a: valid");
    CHECK(plain::verify(aliases, d.folder.read("raw"), d.folder.read("a"), d.folder.read("a.sig")));
    d.ends(1, "echo >> a; hbs verify key.pub a", "does not match");
  }
}

TEST_CASE("the default key is HSS with one level of height 15") {
  const desk d("");
  d.succeeds("hbs status key --json",
             R"({"params": "LMS_SHA256_M32_H15/LMOTS_SHA256_N32_W4", "scheme": "hss")");
  d.succeeds("hbs sign key a; hbs status key --json",
             R"("next": 1, "end": 32768, "remaining": 32767,)");
  d.succeeds("hbs pubkey key.pub --format c", "hbs::hss<hbs::lms_sha256_m32_h15_w4>");
  d.succeeds("cat key.pub",
             "-----BEGIN PUBLIC KEY-----\nME4wDQYLKoZIhvcNAQkQAxEDPQAAAAABAAAABwAAAA");
}

TEST_CASE("pubkey names its C array as it is told, and refuses what is no identifier") {
  const desk d;
  d.succeeds("hbs pubkey key --format c", "static const unsigned char hbs_public_key[60] = {");
  d.succeeds("hbs pubkey key --format c --name Key_2", "static const unsigned char Key_2[60] = {");
  d.succeeds("hbs pubkey key --name root_0x12 -o key.h; hbs sign key a; hbs verify key.h a",
             "valid");
  for (const std::string name : {"''", "2nd", "default", "a-b", "'a[1];int b'", "clé"})
    d.refuses(2, "hbs pubkey key -o out.h --name " + name, "C identifier");
  d.refuses(2, "hbs pubkey key --format pem --name first", "only for --format c");
  d.succeeds("test ! -e out.h");
}

TEST_CASE("a search makes standard signatures from files and pipes") {
  unsigned changed = 0;
  for (const std::string aliases : {"lms_sha256_m32_h5_w4", "xmss_shake256_10_256"}) {
    const desk d("--params " + aliases);
    d.folder.write("long", seeded().bytes(140000));
    d.succeeds("hbs pubkey key --format raw -o raw; cp key saved");
    for (const std::string file : {"a", "long"}) {
      d.succeeds("cp saved key; hbs sign --no-witness key " + file + " -o usual");
      d.succeeds("cp saved key; hbs sign --no-witness key " + file +
                 " --fast-verify 1000 -o searched");
      d.succeeds("cp saved key; cat " + file +
                 " | hbs sign --no-witness key - --fast-verify 1000 -o piped");
      // The usual randomizer wins one search in 1,000, and keys are random.
      const bool moved = d.run("cmp searched usual").status != 0;
      changed += moved ? 1 : 0;
      d.succeeds("cmp searched piped");
      CHECK(plain::verify(aliases, d.folder.read("raw"), d.folder.read(file),
                          d.folder.read("searched")));
    }
  }
  CHECK(changed >= 3);
  const desk d;
  // The usual randomizer wins one search in 2^20.
  d.succeeds("cp key saved; hbs sign --no-witness key a -o usual; cp saved key");
  d.succeeds("hbs sign key a --fast-verify 1048576 && ! cmp -s a.sig usual");
  for (const std::string tries : {"0", "-1", "1e3", "4294967296", "''"}) {
    d.refuses(2, "hbs sign key a --fast-verify " + tries, "--fast-verify");
  }
  d.refuses(2, "hbs sign key /dev/zero -o zero.sig --fast-verify 2", "must be a regular file");
  d.succeeds("hbs sign --help", "bits of security");
}

TEST_CASE("bare LMS has a raw public key and no framing") {
  const desk d("--scheme lms --params LMS_SHA256_M32_H5/LMOTS_SHA256_N32_W8");
  d.succeeds("hbs sign key a && hbs verify key.pub a && hbs pubkey key | cmp - key.pub");
  CHECK(plain::verify_hss(big_endian(1, 4) + d.folder.read("key.pub"), d.folder.read("a"),
                          big_endian(0, 4) + d.folder.read("a.sig")));
  d.refuses(2, "hbs pubkey key --format pem", "no OID");
}

TEST_CASE("every form of a public key verifies and an ambiguous one needs its scheme") {
  const desk d("--params xmss_sha2_10_256");
  d.succeeds("hbs sign key a");
  for (const std::string format : {"pem", "der", "raw", "hex"}) {
    d.succeeds("hbs pubkey key --format " + format + " -o p && hbs verify p a --scheme xmss");
    d.succeeds("hbs pubkey p --scheme xmss | cmp - key.pub");
  }
  d.refuses(2, "hbs verify p a", "--scheme xmss");
  d.refuses(1, "hbs verify p a --scheme xmssmt", "wrong length");
}

TEST_CASE("a key signs to its last index and then refuses and still opens") {
  const desk d;
  d.succeeds("for i in $(seq 31); do echo $i > f$i; done; hbs sign key f*", "index 30, 1 left");
  d.refuses(3, "hbs sign key f1 f2", "1 signatures left");
  d.succeeds("hbs sign key a && for f in a f? f??; do hbs verify key.pub $f || exit; done");
  CHECK(d.index_in("a.sig") == 31);
  d.refuses(3, "hbs sign key a", "exhausted");
  d.succeeds("hbs status key --json", R"("next": 32, "end": 32, "remaining": 0,)");
  d.succeeds("hbs pubkey key | cmp - key.pub");
}

TEST_CASE("bad input to sign names its cause and costs nothing") {
  const desk d;
  d.succeeds("mkdir dir b.sig; echo > b; hbs sign key a; ln -s key link");
  d.refuses(2, "hbs sign key a missing", "missing: No such file");
  d.refuses(2, "hbs sign key a dir", "Is a directory");
  d.refuses(2, "hbs sign key a b", "b.sig: it is a directory");
  d.refuses(2, "hbs sign key a -o nowhere/a.sig", "No such file");
  d.refuses(2, "hbs sign key a -o ''", "not a file name");
  d.refuses(2, "hbs sign key a -o /dev/full", "No space");
  d.refuses(2, "hbs sign key a -o - >&-", "cannot write");
  d.refuses(2, "hbs sign key a -o link", "belongs to the key");
  d.refuses(2, "hbs sign key a -o key.pub", "will not overwrite");
  d.refuses(2, "hbs sign key a -o key.cache", "will not overwrite");
  d.refuses(2, "hbs sign key a -o a", "will not overwrite");
  d.refuses(2, "hbs sign key a -o - 1<>key", "private key");
  d.refuses(2, "hbs sign link a -o key.pub", "will not overwrite");
  d.refuses(2, "hbs sign key key.cache", "signing changes it");
  d.refuses(2, "hbs sign key a a.sig", "will not overwrite");
  d.refuses(2, "hbs sign key a b -o x", "one FILE");
  d.refuses(2, "hbs sign key -", "needs -o");
  d.refuses(2, "hbs sign key", "FILE");
  d.refuses(2, "hbs sign missing a", "No such file");
  d.refuses(2, "hbs sign key.pub a", "not an hbs private key");
  d.folder.write("key", flipped(d.folder.read("key"), 80));
  d.refuses(3, "hbs sign key a", "damaged");
  d.refuses(3, "hbs status key", "damaged");
}

TEST_CASE("bad input to the other verbs names its cause and changes nothing") {
  const desk d;
  d.succeeds(
      "hbs sign key a; hbs pubkey key --format raw -o raw; echo > lone.pub; head -c 59 raw > "
      "short");
  d.folder.write("unknown", with_word(d.folder.read("raw"), 0, 0x01000001));
  d.folder.write("odd.sig", with_word(d.folder.read("a.sig"), 8, 0x99));
  d.refuses(2, "hbs keygen key", "never overwrites");
  d.refuses(2, "hbs keygen lone", "lone.pub already exists");
  d.refuses(2, "hbs keygen nowhere/key", "No such file");
  d.refuses(2, "hbs keygen new --params LMS_SHA1", "unknown parameter set");
  d.refuses(2, "hbs keygen new --params xmss_sha2_10_256 --scheme hss", "another scheme");
  d.refuses(2, "hbs keygen new --params lms_sha256_m32_h5_w4,lms_shake_m32_h5_w4",
            "one hash function");
  d.refuses(2, "hbs keygen new --scheme rsa", "--scheme");
  d.refuses(2, "hbs keygen new --threads 0", "--threads");
  d.refuses(2, "hbs pubkey key -o key", "private key");
  d.refuses(2, "hbs verify key a", "this is a private key");
  d.refuses(2, "hbs verify short a", "wrong length");
  d.refuses(2, "hbs verify unknown a", "unknown type code");
  d.refuses(2, "hbs verify key.pub missing", "No such file");
  d.refuses(2, "hbs verify key.pub raw", "raw.sig: No such file");
  d.refuses(2, "hbs verify /dev/zero a", "too large");
  d.refuses(1, "hbs verify key.pub a odd.sig", "type code");
  d.refuses(1, "(cat a.sig; echo) | hbs verify key.pub a -", "of its 2353 bytes");
  d.refuses(1, "head -c 99 a.sig | hbs verify key.pub a -", "wrong length: 99 bytes, where");
  d.refuses(2, "hbs", "keygen");
  d.refuses(2, "hbs frobnicate", "unknown verb");
  d.refuses(2, "HBS_BACKEND=abacus hbs params", "portable");
}

TEST_CASE("pipes carry messages and signatures unchanged") {
  const desk d;
  d.succeeds("cat a | hbs sign key - -o - | cat > piped; hbs verify key.pub - piped < a");
  d.succeeds(
      ": > 'é empty'; hbs sign key 'é empty' && HBS_BACKEND=portable hbs verify key.pub 'é empty'");
}

TEST_CASE("a file's name is taken as it is written") {
  const desk d;
  d.succeeds(R"(for f in '[a]' '[a,a]' ++ -x verify; do echo "$f" > "./$f"; done)");
  d.succeeds("hbs sign key '[a]' '[a,a]' ++ verify ./verify -- -x", "index 4, 27 left");
  d.succeeds(R"(for f in '[a]' '[a,a]' ++ -x verify; do hbs verify key.pub -- "$f" || exit; done)");
  CHECK(!d.folder.has("a.sig"));
  d.succeeds("echo kept > log; hbs sign key a -o /dev/fd/3 3>>log; head -n 1 log", "kept");
}

TEST_CASE("a key whose state is lost still gives its public key") {
  const desk d;
  d.ends(3, "truncate -s 4096 key; hbs sign key a", "damaged");
  d.succeeds("hbs pubkey key | cmp - key.pub");
}

TEST_CASE("a missing cache and a damaged copy are reported") {
  const desk d;
  CHECK(d.run("hbs sign key a").err.empty());
  d.succeeds("rm key.cache; hbs sign key a", "rebuilt");
  d.folder.write("key", flipped(d.folder.read("key"), 4100));
  d.succeeds("hbs status key", "damaged");
  d.succeeds("hbs sign key a", "repaired");
  CHECK(d.index_in("a.sig") == 2);
}

TEST_CASE("a second signer waits for the lock") {
  const desk d;
  // The holder lets go only after it has seen a signer queued on its lock, and no signature.
  d.succeeds("exec 9<key; flock 9; hbs sign key a 9<&- & " + until_queued("key") +
             "test ! -e a.sig && flock -u 9 && wait $! && hbs verify key.pub a");
}

TEST_CASE("processes that sign at once never share an index") {
  const desk d;
  d.succeeds(
      "for p in 1 2 3 4 5 6 7 8; do (for i in 1 2 3 4; do hbs sign key a -o s$p$i; done) & done; "
      "wait");
  std::set<std::uint64_t> indexes;
  for (int i = 0; i < 32; ++i)
    indexes.insert(d.index_in("s" + std::to_string(11 + i / 4 * 10 + i % 4)));
  CHECK(indexes.size() == 32);
}

TEST_CASE("a file larger than the memory allowed is signed and verified") {
  const desk d;
  d.succeeds("truncate -s 200M big; " + within_memory(64) +
             "hbs sign key big && hbs verify key.pub big");
}

TEST_CASE("params lists the 157 sets") {
  const desk d;
  CHECK(std::ranges::count(d.run("hbs params").out, '\n') == 1 + 157);
  CHECK(std::ranges::count(d.run("hbs params --json").out, '{') == 157);
  d.succeeds(
      "hbs params --json",
      R"("XMSS-SHA2_10_256", "scheme": "xmss", "public_key_size": 68, "signature_size": 2500, "capacity": 1024, "sp800_208": true, "cnsa2": true})");
}

}  // namespace test::command_test
