#include "support/desk.hpp"
#include "support/foreign_files.hpp"
#include "support/plain.hpp"
#include "support/text_forms.hpp"

namespace test::import_test {
namespace {

const char* const two_levels = "lms_sha256_m32_h5_w2,lms_sha256_m32_h5_w4";

plain::signed_message expected(const desk& d, const std::string& aliases, view seed,
                               std::uint64_t index) {
  return plain::sign(aliases, seed, index, d.folder.read("a"), plain::paths::real);
}

}  // namespace

TEST_CASE("a seed is imported only with its set and its index") {
  const desk d;
  const blob seed = seeded().bytes(48);
  d.folder.write("seed", seed);
  d.folder.write("seed.hex", text(utf16(to_hex(seed) + "\r\n", true)));
  const std::string set = std::string(" --format seed --params ") + two_levels;
  d.refuses(2, "hbs import new seed" + set, "--next-index");
  d.refuses(2, "hbs import new seed --format seed --next-index 0", "--params");
  d.refuses(2, "hbs import new seed --next-index 1024" + set, "below 1024");
  d.refuses(2, "hbs import new a --next-index 0" + set, "8 bytes, where");
  d.refuses(2, "hbs import new key --next-index 0" + set, "hbs key already");
  d.refuses(2, "hbs import key seed --next-index 0" + set, "never overwrites");
  d.refuses(2, "hbs import new /dev/zero --next-index 0" + set, "too large");

  const finished ran = d.run("hbs import new - --next-index 37 < seed" + set);
  CHECK(ran.status == 0);
  CHECK(ran.said("must never sign again"));
  CHECK(ran.said("random randomizers"));
  CHECK(ran.said("hbs advance new --to 64"));
  d.succeeds("hbs sign new a; stat -c %a new", "index 37, 986 left\n600");
  CHECK(d.folder.read("a.sig") == expected(d, two_levels, seed, 37).signature);
  d.refuses(3, "hbs import again seed.hex --next-index 37" + set, "has signed here before");
  d.succeeds("hbs import again seed.hex --next-index 38" + set + " && cmp again.pub new.pub");
  d.succeeds("hbs import later seed --next-index 50" + set);
  d.refuses(3, "hbs sign again a", "stale copy");
  d.succeeds("hbs sign later a", "index 50,");
}

TEST_CASE("a seed is read strictly and anything doubtful names its cause") {
  const desk d;
  const blob seed = seeded().bytes(48);
  const std::string hex = to_hex(seed);
  const std::string import =
      " | hbs import new - --format seed --next-index 0 --no-witness --params lms_sha256_m32_h5_w4";
  d.folder.write("seed", seed);
  d.succeeds("cat seed" + import + " && mv new.pub right; rm new");
  for (const std::string& clean :
       {hex + "\n", wrapped(hex, 60), wrapped(hex, 32), hex.substr(0, 64) + " " + hex.substr(64),
        to_hex(seed, "0x", ", "), to_hex(seed, " "), to_base64(seed) + "\n",
        '"' + to_base64(seed) + '"'}) {
    for (const std::string& file : saved_forms(clean)) {
      d.folder.write("text", text(file));
      d.succeeds("cat text" + import +
                 " && cmp new.pub right; code=$?; rm -f new new.pub; exit $code");
    }
  }
  std::string as_xxd_e;
  for (std::size_t at = 0; at < seed.size(); at += 4) {
    const view word = view(seed).subspan(at, 4);
    if (at % 16 == 0) as_xxd_e += to_hex(big_endian(at, 4)) + ":";
    as_xxd_e += " " + to_hex(blob(word.rbegin(), word.rend())) + (at % 16 == 12 ? "  text\n" : "");
  }
  for (const auto& [file, cause] :
       {std::pair{as_xxd_e, "bytes swapped"},
        {d.run("od -An -x seed").out, "bytes swapped"},
        {d.run("od -An -tx8 seed").out, "bytes swapped"},
        {d.run("od -tx1z seed").out, "hex dump"},
        {hex.substr(0, 47) + "\n", "odd number of hex digits"},
        {hex.substr(0, 48), "hex for 24 bytes"},
        {hex.substr(0, 64), "hex for 32 bytes"},
        {to_base64(view(seed).first(36)), "base64 for 36 bytes"},
        {std::string(47, '?') + "\n", "neither plain hex nor base64"},
        {"O" + hex.substr(1, 63), "neither plain hex nor base64"},
        {hex.substr(0, 44) + "é\n\n", "neither plain hex nor base64"},
        {"correct horse battery staple correct horse battery staple correct horse ba",
         "neither plain hex nor base64"},
        {as_text(seed) + "\n", "newline"},
        {as_text(from_hex("0000000a00000007") + blob(40, 0x99)), "public key"}}) {
    d.folder.write("text", text(file));
    d.refuses(2, "cat text" + import, cause);
  }
}

TEST_CASE("a cisco key keeps its index and is compared with the public key beside it") {
  const desk d;
  const blob seed = seeded().bytes(48);
  const plain::signed_message next = expected(d, two_levels, seed, 63);
  d.folder.write("old.prv", cisco_file(63, "5253", seed));
  d.folder.write("spent.prv", cisco_file(1024, "5253", seed));
  d.folder.write("old.pub", flipped(next.public_key, 40));
  d.refuses(2, "hbs import new old.prv --format cisco", "differs from the one in old.pub");
  d.folder.write("old.pub", next.public_key);
  d.refuses(3, "hbs import new old.prv --format cisco --next-index 62",
            "below the stored index, 63");
  d.refuses(3, "hbs import new spent.prv --format cisco", "exhausted");
  d.refuses(2, "hbs import new old.prv --format cisco --params lms_sha256_m32_h5_w2", "disagrees");
  d.refuses(2, "hbs import new old.pub --format xmss-reference", "not a key pair");
  d.refuses(2, "hbs import new old.prv --format xmss-reference", "of the format cisco");
  d.refuses(2, "hbs import new old.pub --format cisco", ".prv");
  d.refuses(2, "hbs sign old.prv a", "hbs import --format cisco");
  d.refuses(2, "hbs verify old.prv a", "private key");

  const finished ran = d.run("hbs import new old.prv --format cisco && hbs sign new a");
  CHECK(ran.said("the same as in old.pub"));
  CHECK(ran.said("old.prv must never sign again"));
  CHECK(!ran.said("randomizers"));
  CHECK(d.folder.read("a.sig") == next.signature);
  CHECK(d.folder.read("old.prv") == cisco_file(63, "5253", seed));
}

TEST_CASE("an xmss-reference key pair is rebuilt and compared") {
  const desk d;
  const blob seed = seeded().bytes(72);
  const plain::signed_message next = expected(d, "xmssmt_sha2_20_4_192", seed, 70000);
  d.folder.write("pair", xmss_reference_file(next.public_key, seed, 5, 3));
  d.folder.write("older", xmss_reference_file(next.public_key, flipped(seed, 0), 5, 3));
  d.refuses(2, "hbs import new older --format xmss-reference", "public key differs");
  d.refuses(2, "hbs import new pair --format xmss-reference --scheme xmss", "disagrees");
  d.refuses(2, "hbs verify pair a", "private key");
  d.refuses(2, "hbs pubkey pair -o pair", "will not overwrite");
  d.refuses(2, "hbs sign key a -o pair", "will not overwrite");
  d.succeeds("hbs import new pair --format xmss-reference --next-index 70000 && hbs sign new a");
  CHECK(d.folder.read("a.sig") == next.signature);
  d.succeeds("hbs pubkey pair | cmp - new.pub");
}

TEST_CASE("a key of another tool is refused unless it gives the public key that came with it") {
  const desk d;
  const blob seed = seeded().bytes(48);
  const plain::signed_message next = expected(d, "lms_sha256_m32_h5_w4", seed, 3);
  const auto files_with = [&](view open) {
    d.folder.write("old.pub", open);
    return std::array{cisco_file(3, "53", seed) + open,
                      castle_file(castle_key(seed, 1, 3, 32), open),
                      from_hex("00000001111111110000003c") + pyhsslms_tree(seed, 3)};
  };
  for (const blob& file : files_with(flipped(next.public_key, 40))) {
    d.folder.write("old.prv", file);
    d.refuses(2, "hbs import new old.prv", "public key differs");
    d.refuses(2, "hbs import new old.prv --format mcuboot", "--format says mcuboot");
  }
  for (const blob& file : files_with(next.public_key)) {
    d.folder.write("old.prv", file);
    d.succeeds(
        "rm -f new new.*; hbs import new old.prv --no-witness && hbs sign new a --no-witness",
        "the same as in");
    CHECK(d.folder.read("a.sig") == next.signature);
  }
  d.folder.write("seed", seed);
  d.refuses(2, "hbs import other seed", "needs --format seed");
  d.refuses(2, "hbs import other old.pub", "this is a public key");
}

TEST_CASE("a shard of Bouncy Castle ends where its range does") {
  const desk d;
  const blob seed = seeded().bytes(48);
  d.folder.write("shard", castle_file(castle_key(seed, 2, 63, 65)));
  d.folder.write("rest", castle_file(castle_key(seed, 2, 65, 1024)));
  d.refuses(2, "hbs import new shard --next-index 65", "below 65 for this shard");
  d.succeeds("hbs import new shard --witness first", "next index 63, 2 left");
  d.succeeds("hbs sign new a --witness first && hbs sign new a --witness first",
             "index 64, 0 left");
  CHECK(d.folder.read("a.sig") ==
        expected(d, "lms_sha256_m32_h5_w4,lms_sha256_m32_h5_w4", seed, 64).signature);
  d.refuses(3, "hbs sign new a --witness first", "exhausted");
  d.refuses(3, "hbs import more rest --witness first", "its key was split");
  d.succeeds("hbs import more rest --witness second && hbs sign more a --witness second",
             "index 65,");
}

}  // namespace test::import_test
