// Encrypted keys, through the command. Each stretch here has the real costs.

#include "support/desk.hpp"

namespace test::passphrase_test {
namespace {

struct sealed_desk : desk {
  sealed_desk() {
    succeeds("echo 'grüß dich' >pw && hbs passphrase key --new-passphrase-file pw", "is encrypted");
  }
};

}  // namespace

TEST_CASE("a wrong or missing passphrase is status 3 and spends nothing") {
  const sealed_desk at;
  at.succeeds(
      "echo other >wrong; echo 'grüß dich ' >padded; : >empty; head -c 2000 /dev/zero | tr '\\0' x "
      ">long");
  at.refuses(3, "hbs sign key a --passphrase-file wrong", "wrong passphrase");
  at.refuses(3, "hbs split key part --count 1 --passphrase-file padded", "white space");
  at.succeeds("echo 'gru\u0308ß dich' >decomposed");
  at.refuses(3, "hbs sign key a --passphrase-file decomposed", "outside ASCII");
  at.refuses(3, "hbs sign key a --passphrase-file empty", "first line is empty");
  at.refuses(3, "hbs sign key a --passphrase-file long", "more than 1024");
  at.refuses(3, "hbs sign key a --passphrase-file key", "");
  at.refuses(3, "setsid -w hbs sign key a <pw", "no terminal");
  at.refuses(3, "setsid -w hbs keygen new --encrypt <pw", "no terminal");
  at.refuses(3, "hbs sign key a --passphrase-file none", "cannot read the passphrase");
  at.refuses(3, "hbs sign key a --passphrase-file /dev/fd/3", "cannot read the passphrase");
  at.refuses(2, "hbs sign key - -o s --passphrase-file /dev/stdin <pw", "also the passphrase file");
  at.refuses(2, "hbs passphrase key --passphrase-file - --new-passphrase-file /dev/stdin <pw",
             "pipe the two lines in");
  at.refuses(2, "hbs sign key a -o pw --passphrase-file pw", "it is the passphrase file");
  at.succeeds("hbs status key && hbs pubkey key && hbs inspect key && hbs advance key --to 3",
              "encrypted        yes");
  if (HBS_INSTRUMENTED == 0)
    at.refuses(2, within_memory(200) + "hbs sign key a --passphrase-file pw", "not enough memory");
}

TEST_CASE("a passphrase file works however it was saved") {
  const sealed_desk at;
  for (const char* save : {R"(printf 'grüß dich')", R"(printf '\357\273\277grüß dich\r\nmore\r\n')",
                           R"(printf 'grüß dich\r\n' | iconv -f UTF-8 -t UTF-16)",
                           R"(printf '\376\377'; iconv -f UTF-8 -t UTF-16BE pw)"})
    at.succeeds(std::string("(") + save + ") | hbs sign key a --passphrase-file /dev/fd/7 7<&0");
  at.refuses(3, "iconv -f UTF-8 -t UTF-16LE pw | hbs sign key a --passphrase-file -", "UTF-16");
  CHECK(at.next_of("key") == 4);
}

TEST_CASE(
    "new keys and their parts are encrypted, and each has a passphrase of its own to change") {
  const desk at;
  const std::string seed = "0123456789abcdefghijklmnopqrstuv";
  at.folder.write("seed", text(seed) + blob(16, 0xEE));
  at.succeeds(
      "echo one >1; echo two >2; hbs import new seed --format seed --params lms_sha256_m32_h5_w4 "
      "--next-index 0 --passphrase-file 1 && rm seed");
  at.succeeds("hbs split new part --count 4 --passphrase-file 1");
  at.ends(1, "grep -r " + seed.substr(0, 12) + " .", "");
  at.succeeds("cat 1 2 | hbs passphrase part --passphrase-file - --new-passphrase-file -",
              "new passphrase");
  at.succeeds("hbs sign part a --passphrase-file 2 && hbs verify new.pub a");

  at.refuses(2, "hbs passphrase key --passphrase-file 1", "--new-passphrase-file");
  at.succeeds("hbs sign key a --passphrase-file 1", "is not encrypted");
  at.succeeds("hbs split key backup --count 4 --passphrase-file 1 && hbs status backup",
              "encrypted        yes");
}

TEST_CASE("a build without libsodium refuses an encrypted key by name") {
  const sealed_desk at;
  const std::string plain_build = "'" HBS_WITHOUT_SODIUM "' ";
  at.refuses(3, plain_build + "sign key a --passphrase-file pw", "libsodium");
  at.refuses(2, plain_build + "keygen new --encrypt", "libsodium");
  at.succeeds(plain_build + "status key", "encrypted        yes");
}

}  // namespace test::passphrase_test
