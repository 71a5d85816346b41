// What the witnesses of one key do together.

#include <string>

#include "support/desk.hpp"
#include "support/text_forms.hpp"

namespace test::witness_folder_test {
namespace {

/// Goes before a command that runs as if on another machine.
const std::string far = "XDG_STATE_HOME=$PWD/far ";

struct importer : desk {
  importer() {
    folder.write("seed", seeded().bytes(48));
    folder.write("typo", flipped(seeded().bytes(48), 3));
    succeeds("for i in 1 2 3; do echo $i > f$i; done");
  }

  static std::string import(const std::string& key, unsigned next, const char* seed = "seed") {
    return "hbs import " + key + " " + seed +
           " --format seed --params lms_sha256_m32_h5_w4 --next-index " + std::to_string(next);
  }
};

}  // namespace

TEST_CASE("an import never overlaps a part that the witness folder knows") {
  const importer d;
  d.succeeds(far + importer::import("whole", 0) + " && " + far + "hbs split whole part --count 16");
  d.succeeds("hbs sign part a", "index 16,");
  for (const unsigned next : {0U, 14U, 17U, 31U})
    d.refuses(3, importer::import("again", next), "its key was split");
  d.refuses(3, with("FAULT=list") + importer::import("again", 14), "cannot list the witnesses");
  d.succeeds("for w in state/hbs/*; do truncate -s 4096 $w; done");
  d.refuses(3, importer::import("again", 14), "is damaged");
}

TEST_CASE("a part that arrives is compared with the other witnesses of its key") {
  const importer d;
  d.succeeds(far + importer::import("whole", 0) + "; cp whole old; " + far +
             "hbs split whole part --count 16");
  SECTION("an import that has used its indexes makes it stale") {
    d.succeeds(importer::import("again", 15) + " && hbs sign again f1 f2 f3", "index 17,");
    d.refuses(3, "hbs sign part a", "leaves it indexes 18 to 31");
    d.succeeds("hbs status part --json", R"("witness": "stale")");
    d.refuses(3, "hbs advance part --to 17", "already 18");
    d.succeeds("hbs advance part --to 18 && hbs sign part a", "index 18,");
    d.refuses(3, "hbs sign again a", "stale copy");
  }
  SECTION("its parent's witness learns of the split") {
    d.succeeds("cp old copy; hbs sign copy a && hbs sign part a", "index 16,");
    d.refuses(3, "hbs sign copy a", "leaves it indexes 1 to 15");
    d.succeeds("hbs advance whole --to witness && hbs sign whole a", "index 1,");
  }
  SECTION("it is refused if its parent's witness cannot be told") {
    d.succeeds("hbs sign old a; chmod 400 state/hbs/*");
    d.refuses(3, as_user() + "hbs sign part a", "Permission denied");
  }
  SECTION("a copy from before the split is refused") {
    d.succeeds("hbs sign part a");
    d.refuses(3, "hbs sign old a", "leaves it indexes 0 to 15");
    d.refuses(3, "hbs split old another --count 4", "stale copy");
    d.succeeds("hbs advance old --to 4", "old has indexes 4 to 15");
  }
  SECTION("another part's damaged witness does not stop a backup") {
    d.succeeds("hbs sign whole a; for w in state/hbs/*; do truncate -s 4096 $w; done");
    d.succeeds("hbs sign part a", "index 16,");
  }
}

TEST_CASE("an old copy does not catch up with the witness of another part alone") {
  const desk d;
  d.succeeds(
      "cp key old; own=$(ls state/hbs/*); hbs sign key a; hbs split key part --count 8; "
      "rm key $own");
  for (const char* line : {"hbs sign old a", "hbs witness old --lost --to state/hbs"}) {
    d.refuses(3, line, "use the newest copy or a backup");
    CHECK(!d.run(line).said("--to witness"));
  }
  d.refuses(3, "hbs advance old --to witness", "it has no witness");
  d.refuses(3, "hbs sign old a", "stale copy");
}

TEST_CASE("the witnesses of one key are made one at a time") {
  const importer d;
  d.succeeds(far + importer::import("whole", 0) + " && " + far + "hbs split whole part --count 16");
  const std::string lock = "state/hbs/." + to_hex(view(d.folder.read("seed")).last(16)) + ".lock";
  // Both have looked, and seen nothing, before either may go on.
  d.succeeds("exec 9>" + lock + "; flock 9; hbs sign part f1 9<&- & (" +
             importer::import("again", 16) + " && hbs sign again f2) 9<&- & " +
             until_queued(lock, 2) + "flock -u 9; wait; test ! -e " + lock +
             " && hbs audit whole.pub f?.sig");
  d.succeeds("timeout 60 flock state/hbs hbs split key more --count 1");
}

TEST_CASE("a part that another part overlaps is never told to delete itself") {
  const desk d;
  d.succeeds("cp key old; hbs split key backup --count 16; rm -r state; hbs advance old --to 32");
  d.refuses(3, "hbs sign backup a", "If that part gave up these indexes by advancing");
  CHECK(!d.run("hbs sign backup a").said("Delete this copy"));
  d.succeeds("rm old state/hbs/*; hbs sign backup a", "index 16,");
}

TEST_CASE("a split gives up nothing that its witness folder would refuse") {
  const importer d;
  d.succeeds(far + importer::import("whole", 0) + " && " + far + "hbs split whole part --count 4");
  d.succeeds(importer::import("again", 0) + " --witness w; cp far/hbs/* w/ -n");
  d.refuses(3, "hbs split again more --count 8 --witness w", "leaves it indexes 24 to 27");
  // The witnesses in other folders have no say, once the key has its own.
  d.succeeds("rm $(ls w/* | tail -n 1); " + far + "hbs split again more --count 8 --witness w");
}

TEST_CASE("witnesses that overlap and were never compared are compared when the key opens") {
  const desk d;
  d.succeeds("cp -r '" HBS_FIXTURES_DIR "/format-1' old; chmod 600 old/*.key");
  const std::string there = " --witness old/witnesses";
  // A part that was split off without the witness, and has signed under another.
  d.succeeds(
      "cp old/xmss.key copy; hbs split copy part --count 8 --no-witness; hbs sign part a --witness "
      "w; cp w/* old/witnesses");
  d.ends(3, "hbs sign old/xmss.key a" + there, "another part of it overlaps this one");
  d.ends(3, "hbs sign old/xmss.key a" + there, "Otherwise run `hbs advance");
  d.succeeds("hbs advance old/xmss.key --to witness" + there + " && hbs sign old/xmss.key a" +
             there);
}

TEST_CASE("a copy is stale by the witness in a folder that is easily mistaken for its own") {
  const importer d;
  d.succeeds("cp key copy; cp key newest; hbs sign newest a");
  d.refuses(3, "hbs sign copy a --witness elsewhere", "stale copy");
  d.refuses(3, far + "hbs sign copy a --witness state", "--witness " + d.folder / "state/hbs`");
  d.refuses(3, far + "hbs split copy part --count 1 --witness state", "stale copy");
  d.succeeds(far + "hbs status copy --witness state --json", R"("witness": "stale")");
  d.succeeds("hbs sign newest a --witness elsewhere", "use only one");

  d.succeeds(far + importer::import("first", 0) + " --witness x; cp first second");
  d.succeeds(far + "hbs sign first a --witness x");
  d.refuses(3, "XDG_STATE_HOME=$PWD/x hbs sign second a", "stale copy");
  d.ends(3, "XDG_STATE_HOME=$PWD/x " + importer::import("third", 0), "has signed here before");
  d.ends(3, "cd x/hbs; hbs sign ../../second ../../a --witness .", "stale copy");
  d.succeeds("XDG_STATE_HOME=$PWD/x " + importer::import("third", 1), "use only one");
}

TEST_CASE("a relative XDG_STATE_HOME gets a warning") {
  const importer d;
  const std::string relative = "HOME=$PWD/home XDG_STATE_HOME=state ";
  for (const std::string& line :
       {importer::import("new", 0), std::string("hbs keygen made --params lms_sha256_m32_h5_w4"),
        std::string("hbs sign new a"), std::string("hbs status new")}) {
    d.succeeds(relative + line, "XDG_STATE_HOME is ignored");
  }
  CHECK(!d.run(relative + "hbs sign key a --witness state/hbs").said("ignored"));
}

TEST_CASE("a witness folder that cannot be listed works and gets a warning") {
  const desk d;
  d.succeeds("mkdir -m 300 box; " + as_user() +
                 "hbs keygen new --params lms_sha256_m32_h5_w4 --witness box; chmod 700 box",
             "cannot be listed");
  d.succeeds("chmod 0 box; " + as_user() + "hbs status new --witness box; chmod 700 box",
             "unusable");
}

TEST_CASE("each verb that makes a witness names it and inspect says whose it is") {
  const importer d;
  for (const auto& [key, line] :
       {std::pair<std::string, std::string>{"made", "hbs keygen made --params xmss_sha2_10_256"},
        {"taken", importer::import("taken", 3)},
        {"part", "hbs split taken part --count 4"}}) {
    const finished ran = d.run("ls state/hbs > before; " + line);
    std::string name = d.run("ls state/hbs | grep -vxFf before").out;
    REQUIRE(name.ends_with(".witness\n"));
    name.pop_back();
    const std::string file = d.folder / ("state/hbs/" + name);
    CHECK(ran.said("the witness of " + key + " is " + file));
    d.succeeds("hbs status " + key, "witness_file     " + file);
    d.succeeds("hbs inspect " + key +
               " | grep -E '^(params|fingerprint|part|next|end) ' > facts && " +
               "test $(hbs inspect " + file + " | grep -cxFf facts) = 5");
  }
  d.succeeds(R"(hbs status key --json --witness 'q"\')", R"(/q\"\\/)");
}

TEST_CASE("a split says that the part holds the whole secret") {
  desk().succeeds("hbs split key part --count 1", "part holds the whole secret");
}

TEST_CASE("an import under the wrong scheme can be undone as the message says") {
  const importer d;
  d.succeeds(importer::import("new", 0) + " --witness w && rm new new.pub");
  const std::string again = importer::import("new", 0) + " --witness w --scheme lms";
  d.ends(3, again, "other parameters (hss, ");
  d.ends(3, again, "It has seen no signature");
  d.ends(3, again, "delete it and this witness, and try again");
  d.succeeds("rm w/*.witness; " + again + " && hbs sign new a --witness w", "index 0,");
}

TEST_CASE("a mistyped seed never moves the real key's witness") {
  const importer d;
  d.succeeds(importer::import("real", 0) + " && hbs sign real a");
  d.refuses(3, importer::import("wrong", 30, "typo"), "a different key with the same identifier");
  d.succeeds(far + importer::import("wrong", 30, "typo"));
  d.refuses(3, "hbs sign wrong a", "a different key");
  d.succeeds(far + "hbs advance wrong --to 30; " + far +
             "hbs split wrong bit --count 1; hbs sign bit a");
  d.succeeds("hbs sign real a", "index 1, 30 left");
}

TEST_CASE("an import does not move a witness that cannot tell whose it is") {
  const desk d;
  d.succeeds("cp -r '" HBS_FIXTURES_DIR "/format-1' old; chmod 600 old/*.key");
  const blob stored = d.folder.read("old/xmss.key");
  const std::string set =
      d.run("hbs status old/xmss.key | sed -n 's/^params *//p' | tr -d '\\n'").out;
  d.folder.write("typo",
                 flipped(to_blob(view(stored).subspan(63, 3 * std::size_t{stored[16]})), 3));
  d.succeeds(
      "hbs import wrong typo --format seed --next-index 900 --witness old/witnesses --params " +
          set,
      "does not name its public key");
  d.succeeds("hbs sign old/xmss.key a --witness old/witnesses");
}

TEST_CASE("a copy that has fallen wholly behind does not make its witness forget") {
  const importer d;
  d.succeeds(importer::import("whole", 0) +
             "; cp whole low; hbs split low part --count 24 --no-witness");
  d.succeeds("hbs advance whole --to 9 && hbs sign whole a && hbs advance low --to witness");
  d.refuses(3, "hbs sign part a", "leaves it indexes 10 to 31");
}

}  // namespace test::witness_folder_test
