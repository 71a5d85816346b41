#include <algorithm>
#include <string>

#include "support/desk.hpp"
#include "support/plain.hpp"

namespace test::state_test {
namespace {

const char* const small_key = " --params lms_sha256_m32_h5_w4";

}  // namespace

TEST_CASE("a restored key is refused and the message says what to do") {
  const desk d;
  d.succeeds("cp key backup; hbs sign key a; hbs sign key a; cp backup key; rm a.sig");
  d.refuses(3, "hbs sign key a", "stale copy");
  d.refuses(3, "hbs sign key a",
            "`hbs advance key --to witness --witness " + d.folder / "state/hbs`");
  d.refuses(3, "hbs split key part --count 1", "stale copy");
  d.refuses(3, "hbs advance key --to 1", "already 2");
  d.succeeds("hbs status key --json", R"("witness": "stale")");
  d.succeeds("hbs advance key --to witness", "indexes 2 to 31");
  d.succeeds("hbs sign key a", "index 2,");
  d.succeeds("hbs status key --json", R"("witness": "ok")");
}

TEST_CASE("advancing a stale copy says so and a spent witness is not recommended") {
  const desk d;
  d.succeeds("hbs advance key --to witness", "was not behind");
  d.succeeds("cp key old; hbs sign key a; hbs advance old --to 32", "was a stale copy");
  d.refuses(3, "hbs sign key a", "Delete this copy");
  d.refuses(2, "hbs advance key --to 99 --witness elsewhere", "ends at 32");
}

TEST_CASE("of copies that race under one witness only one signs") {
  const desk d;
  d.succeeds(
      "exec 9<state/hbs/$(ls state/hbs); flock -s 9; "
      "for k in 1 2 3 4; do cp key k$k; hbs sign k$k a -o s$k.sig 9<&- & done; " +
      until_queued("state/hbs/*", 4) + "flock -u 9; wait; test $(ls s?.sig | wc -l) = 1");
}

TEST_CASE("a file system that refuses direct transfers still signs") {
  const desk d;
  d.succeeds(with("FAULT=direct") + "hbs sign key a && hbs sign key a", "index 1,");
}

TEST_CASE("a signature never takes the place of a witness or of another key's public key") {
  const desk d;
  d.succeeds("hbs split key part --count 4; ln -s state/hbs/*-0000000000000000.witness seen");
  d.refuses(2, "hbs sign key a -o part.pub", "will not overwrite");
  d.refuses(2, "hbs sign key a -o seen", "a key's witness");
  d.refuses(2, "hbs status seen", "not an hbs private key");
}

TEST_CASE("a keygen that runs short of descriptors never leaves both a key and its checkpoint") {
  const desk d;
  unsigned made = 0;
  for (unsigned limit = 4; limit <= 10; ++limit) {
    const std::string name = "tall" + std::to_string(limit);
    const finished ran = d.run("ulimit -n " + std::to_string(limit) + "; hbs keygen " + name +
                               " --no-witness --params lms_sha256_m24_h15_w2");
    INFO(limit << ": " << ran.err);
    CHECK(!(d.folder.has(name) && d.folder.has(name + ".partial")));
    made += ran.status == 0 ? 1 : 0;
  }
  CHECK(made >= 1);
  CHECK(made < 7);
}

TEST_CASE("a keygen that is killed resumes and shows no key until it is whole") {
  const desk d;
  const std::string keygen = "hbs keygen tall --threads 1 --params lms_sha256_m24_h15_w8";
  d.succeeds(keygen +
                 " & while ! test -e tall.partial; do sleep 0.01; done; kill -9 $!; wait; "
                 "test ! -e tall && test ! -e tall.pub && stat -c %a tall.partial",
             "600");
  d.refuses(2, "hbs keygen tall --params lms_sha256_m32_h15_w4", "other parameters");
  d.succeeds(keygen + " && test ! -e tall.partial", "resuming");
  const finished used = d.run("hbs sign tall a && hbs verify tall.pub a");
  CHECK((used.status == 0 && used.err.empty()));
}

TEST_CASE("the witness goes where it is told or nowhere") {
  const desk d;
  const std::string keygen = std::string("hbs keygen") + small_key;
  d.succeeds(keygen + " k1 --witness deep/er && test $(ls deep/er | wc -l) = 1");
  d.succeeds("XDG_STATE_HOME=relative HOME=$PWD/home " + keygen +
             " k2 && ls home/.local/state/hbs/*.witness");
  d.succeeds(keygen +
             " k3 --no-witness && hbs sign k3 a --no-witness && test $(ls state/hbs | wc -l) = 1");
  d.succeeds("hbs status k3 --json", R"("witness": "missing")");
  d.refuses(3, "hbs advance k3 --to witness", "no witness");
  d.succeeds("hbs sign k3 a", "had no witness");
  CHECK(d.run("hbs sign k3 a && hbs sign k1 a --witness deep/er").err.empty());
  d.refuses(2, "hbs sign key a --witness x --no-witness", "excludes");
  d.refuses(2, "hbs sign key a --witness ''", "--witness");
  d.refuses(2, "hbs advance key --to witness --no-witness", "excludes");
  d.refuses(3, "hbs sign key a --witness a", "Not a directory");
  d.refuses(3, keygen + " k4 --witness a", "Not a directory");
  d.succeeds("hbs status key --witness a --json", "unusable");
  d.succeeds(
      "mkdir links; for w in state/hbs/*; do ln -s gone links/${w##*/}; done; hbs status key "
      "--witness links --json",
      "unusable");
  for (const std::string& line : {std::string("hbs sign $top/key $top/a"), keygen + " $top/k5"}) {
    d.ends(3, "top=$PWD; mkdir gone; cd gone; rmdir $top/gone; " + line + " --witness here",
           "no folder for the witness");
  }
}

TEST_CASE("advance and split take only what makes sense") {
  const desk d;
  for (const std::string bad : {"-1", "x", "1.5", "0x10", "''", "18446744073709551616"}) {
    d.refuses(2, "hbs advance key --to " + bad, "--to");
    d.refuses(2, "hbs split key part --count " + bad, "--count");
  }
  d.refuses(2, "hbs advance key --to 33", "ends at 32");
  d.refuses(2, "hbs split key part --count 0", "--count");
  d.refuses(3, "hbs split key part --count 33", "it has 32");
  d.refuses(2, "hbs split key key --count 1", "never overwrites");
  d.refuses(2, "hbs split key nowhere/part --count 1", "No such file");
  d.succeeds("hbs advance key --to 010", "indexes 10 to 31");
}

TEST_CASE("the parts of a split key sign under one public key") {
  const desk d("--params XMSSMT-SHA2_20/4_256");
  d.succeeds("hbs split key b --count 1000 && hbs split b c --count 10 && cmp key.pub c.pub",
             "b has indexes 1047576 to 1048565");
  d.succeeds("for k in key b c; do echo $k > $k.txt; hbs sign $k $k.txt || exit; done");
  d.succeeds("hbs audit key.pub *.sig", "3 verified\nhighest index: 1048566\n");
}

TEST_CASE("a batch commits and syncs in rounds and a signature alone costs nine syncs") {
  const desk d("--params lms_sha256_m32_h10_w4");
  d.succeeds("hbs sign key a; for i in $(seq 100); do echo $i > f$i; done");
  const auto syncs_of = [&](const std::string& line) {
    return std::ranges::count(d.run(with("FAULT=count KERNEL=5.8.0") + line).err, '\n');
  };
  CHECK(syncs_of("hbs sign key a") == 9);
  CHECK(syncs_of("hbs sign key f*") == 4 * 8);  // Rounds of 16, 16, 32 and 36.
  CHECK(syncs_of("hbs sign key a --no-witness") == 6);
  d.succeeds("hbs sign key a", "ahead of its witness");
  d.succeeds("hbs audit key.pub f*.sig", "100 verified\nhighest index: 101\n");
  d.succeeds("hbs status key --json", R"("next": 104,)");
  d.succeeds("rm key.log");
  CHECK(syncs_of("hbs sign key a") == 8);
}

TEST_CASE("a failing system gives a clear error and no signature and no damage") {
  const desk d;
  const std::string keygen = std::string("hbs keygen new") + small_key;
  for (const std::string& line : {keygen, std::string("hbs split key new --count 2")}) {
    d.refuses(2, with("FAULT=full") + line, "No space left");
    d.refuses(2, with("FAULT=random") + line, "random source failed");
  }
  d.refuses(2, with("FAULT=full") + "hbs sign key a", "No space left");
  d.refuses(3, with("FAULT=overwrite") + "hbs sign key a", "No space left");
  d.refuses(3, with("FAULT=sync") + "hbs sign key a", "Input/output error");

  d.succeeds("chmod 400 key");
  d.refuses(2, as_user() + "hbs sign key a", "key: Permission denied");
  d.succeeds(as_user() + "hbs status key");
  d.succeeds("chmod 600 key; chmod 400 state/hbs/*");
  for (const char* line :
       {"hbs sign key a", "hbs split key new --count 2", "hbs advance key --to 3"}) {
    d.refuses(3, as_user() + line, ".witness: Permission denied");
  }
  d.succeeds("chmod 600 state/hbs/*; mkdir -m 500 locked");
  d.refuses(3, as_user() + "hbs sign key a --witness locked", "Permission denied");
  d.refuses(3, as_user() + keygen + " --witness locked", "Permission denied");
  d.succeeds("hbs sign key a", "index 0,");
}

TEST_CASE("whichever system call fails is reported and no index comes twice") {
  const desk d("--params lms_sha256_m32_h10_w4");
  for (const std::string before : {"", "rm -f state/hbs/*; "}) {
    unsigned at = 1;
    for (;; ++at) {
      const std::string signature =
          std::to_string(before.size()) + "-" + std::to_string(at) + ".sig";
      const std::string line = "hbs sign key a -o " + signature;
      const finished ran = d.run(before + with("FAULT_AT=" + std::to_string(at)) + line);
      if (!ran.said("struck")) break;
      INFO(before << "call " << at << ": " << ran.err);
      // The state has two copies, and the cache can be made again.
      if (ran.status == 0) {
        CHECK(ran.said("struck a read"));
      } else {
        CHECK((ran.status == 2 || ran.status == 3));
        CHECK(ran.said("Input/output error"));
      }
    }
    CHECK(at > 20);
  }
  d.succeeds("hbs sign key a && hbs audit key.pub *.sig", "no one-time key signed twice");
}

TEST_CASE("a network file system is refused and a doubtful one gets a warning") {
  const desk d;
  const std::string keygen = std::string("hbs keygen") + small_key + " ";
  for (const std::string& line :
       {keygen + "new", std::string("hbs sign key a"), std::string("hbs split key part --count 1"),
        std::string("hbs advance key --to 5")}) {
    d.refuses(2, with("FILE_SYSTEM=6969") + line, "--allow-network-fs");
    d.succeeds(with("FILE_SYSTEM=6969") + line + " --allow-network-fs");
  }
  d.refuses(2, with("FILE_SYSTEM=6969") + "hbs sign key a --no-witness", "--allow-network-fs");
  d.refuses(2, with("FILE_SYSTEM=6969") + keygen + "far --no-witness", "--allow-network-fs");
  for (const std::string& line : {keygen + "far", std::string("hbs sign key a")}) {
    d.refuses(2, with("FILE_SYSTEM=6969 FILE_SYSTEM_UNDER=/state/hbs") + line,
              "--allow-network-fs");
  }
  for (const auto& [magic, words] :
       {std::pair{"1021994", "tmpfs"}, {"794C7630", "overlay"}, {"1234", "unknown file system"}}) {
    const std::string there = with(std::string("FILE_SYSTEM=") + magic);
    d.succeeds(there + keygen + magic, words);
    d.succeeds(there + "hbs status key", words);
    CHECK(d.run(there + "hbs sign key a").err.empty());
  }
  CHECK(d.run(with("FILE_SYSTEM=EF53") + keygen + "sound && " + with("FILE_SYSTEM=EF53") +
              "hbs status sound")
            .err.empty());
}

TEST_CASE("a loose mode and a key that runs low get warnings") {
  const desk d;
  d.succeeds(std::string("umask 0; hbs keygen wide") + small_key + " && stat -c %a wide", "600");
  d.succeeds("chmod 640 key; hbs sign key a", "0600");
  d.succeeds("hbs status key", "0600");
  CHECK(d.run("chmod 600 key; hbs advance key --to 27 && hbs sign key a").err.empty());
  d.succeeds("hbs sign key a", "running low, with 3 left");
  d.succeeds("hbs status key", "running low");
}

TEST_CASE("indexes that look like line ends pass through files and pipes") {
  const desk d("--params lms_sha256_m32_h15_w1");
  for (const std::uint64_t index : {0x0AU, 0x0DU, 0x1AU, 0x0A0DU, 0x0D0AU, 0x1A1AU}) {
    d.succeeds(
        "hbs advance key --to " + std::to_string(index) +
        " && cat a | hbs sign key - -o - | cat > piped && cat piped | hbs verify key.pub a -");
    CHECK(d.index_in("piped") == index);
  }
}

TEST_CASE("a key or witness that is renamed away while a signer waits for its lock does not sign") {
  const desk d;
  d.ends(3,
         "exec 9<key; flock -s 9; hbs sign key a 9<&- & " + until_queued("key") +
             "cp key new; mv new key; flock -u 9; wait $!",
         "moved or replaced");
  CHECK(!d.folder.has("a.sig"));
  d.ends(3,
         "w=$(echo state/hbs/*); exec 9<$w; flock -s 9; hbs sign key a 9<&- & " +
             until_queued("$w") + "cp $w new; mv new $w; flock -u 9; wait $!",
         "was replaced just now");
}

}  // namespace test::state_test
