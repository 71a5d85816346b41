// KEY.log, and the audit against it.

#include <set>

#include "support/desk.hpp"
#include "support/json_lines.hpp"

namespace test::log_test {
namespace {

std::vector<nlohmann::json> log_of(const desk& at, const std::string& key = "key") {
  return json_lines(at.run("cat " + key + ".log").out);
}

}  // namespace

TEST_CASE("the log says what each index signed, and where the others went") {
  const desk at;
  CHECK(log_of(at).empty());
  at.succeeds("hbs sign key a && cat a | hbs sign key - -o s --name piped --fast-verify 3");
  at.succeeds("hbs split key part --count 4 && hbs advance key --to 9 && hbs sign part a");
  const auto log = log_of(at);
  REQUIRE(log.size() == 4);
  for (const std::size_t index : {0U, 1U}) {
    CHECK(log[index]["index"] == index);
    CHECK(log[index]["name"] == (index == 0 ? "a" : "piped"));
    CHECK(log[index]["size"] == 8);
    CHECK(log[index]["sha256"] == at.run("sha256sum a").out.substr(0, 64));
  }
  at.succeeds("test $(($(date +%s) - $(date -d " + log[0]["time"].dump() + " +%s))) -lt 600");
  CHECK((log[2]["event"] == "split" && log[2]["next"] == 28 && log[2]["end"] == 32));
  CHECK((log[3]["event"] == "advance" && log[3]["old_next"] == 2 && log[3]["next"] == 9));
  CHECK(log_of(at, "part").at(0)["index"] == 28);
}

TEST_CASE("a key has a log whenever the file exists") {
  const desk at("--params lms_sha256_m32_h5_w4 --no-log");
  at.succeeds(
      "hbs sign key a && hbs split key part --count 2 --no-log && test ! -e key.log -a ! -e "
      "part.log");
  at.succeeds("touch key.log && ln -s key link && hbs sign link a");
  CHECK(log_of(at).at(0)["index"] == 1);
  at.succeeds(
      "head -c 48 /dev/urandom >seed && hbs import new seed --format seed --next-index 0 "
      "--params lms_sha256_m32_h5_w4 && test -e new.log");
  // A new key under an old name keeps the old lines, and an audit tells the two apart.
  at.succeeds(
      "rm key key.pub && hbs keygen key --params lms_sha256_m32_h5_w4 && echo b >b && hbs sign key "
      "a b");
  CHECK(log_of(at).size() == 3);
  at.succeeds("hbs audit key.pub a.sig b.sig --log key.log", "another key");
}

TEST_CASE("a log that cannot be written releases nothing") {
  const desk at;
  for (const char* spoil : {"chmod 400 key.log", "mkdir key.log", "ln -s /dev/full key.log",
                            "ln -s nowhere key.log", "mkfifo key.log", "ln -s key key.log"}) {
    at.succeeds("rm -rf key.log; touch key.log; test '" + std::string(spoil) +
                "' = 'chmod 400 key.log' || rm key.log; " + spoil);
    for (const char* verb : {"sign key a", "split key part --count 1", "advance key --to 5"})
      at.refuses(3, as_user() + "hbs " + verb, "log");
  }
  at.succeeds("rm key.log; yes '' | head -c 20470 >key.log");
  at.ends(3, "ulimit -f 40; hbs sign key a", "cannot write the log");
  CHECK(at.run("ulimit -f 40; hbs sign key a -o -").out.empty());
  CHECK_FALSE(at.folder.has("a.sig"));
  CHECK(at.folder.read("key.log").size() == 20470);
}

TEST_CASE("whichever call fails, each signature that exists is in the log") {
  const desk at("--params lms_sha256_m32_h10_w4", "/dev/shm");
  at.succeeds("echo b >b; echo c >c");
  unsigned fault = 1;
  for (;; ++fault) {
    const finished ran =
        at.run("rm -f *.sig; " + with("FAULT_AT=" + std::to_string(fault)) + "hbs sign key a b c");
    if (!ran.said("struck")) break;
    std::set<std::uint64_t> logged;
    for (const auto& line : log_of(at)) logged.insert(line["index"].get<std::uint64_t>());
    for (const char* name : {"a.sig", "b.sig", "c.sig"}) {
      INFO(fault << ran.err);
      if (at.folder.has(name)) CHECK(logged.contains(at.index_in(name)));
    }
  }
  CHECK(fault > 30);
}

TEST_CASE("nothing overwrites a log") {
  const desk at;
  at.succeeds("hbs sign key a && hbs split key part --count 2 && ln key.log hard");
  for (const char* line :
       {"sign key a -o key.log", "sign key a -o hard", "sign part a -o key.log",
        "pubkey key -o key.log", "sign key a 1<>key.log", "pubkey key >>key.log"})
    at.refuses(2, std::string("hbs ") + line, "log");
  at.refuses(2, "hbs sign key key.log", "signing changes it");
  at.refuses(2, "cp part other.log; hbs keygen other; s=$?; rm other.log; exit $s",
             "a private key");
}

TEST_CASE("an audit shows a stolen key") {
  const desk at;
  at.succeeds("mkdir r; echo 1 >r/1; echo 2 >r/2; cp key stolen; hbs sign key r/1 r/2");
  at.succeeds("hbs audit key.pub r --log key.log", "the logs have every verified signature");
  at.succeeds("hbs audit key.pub --log key.log --log key.log r --strict");
  at.succeeds("touch stolen.log; hbs sign stolen a --no-witness");
  at.ends(1, "hbs audit key.pub a.sig --log key.log", "LOGGED FOR ANOTHER FILE");
  at.ends(1, "hbs audit key.pub r/2.sig --log key.log --log stolen.log",
          "REUSE (in the logs): index 0");
  at.succeeds("hbs advance stolen --to 20 --no-witness; hbs sign stolen a --no-witness");
  at.succeeds("hbs audit key.pub r a.sig");
  at.ends(1, "hbs audit key.pub r a.sig --log key.log", "a.sig: NOT LOGGED");
  const auto report = json_lines(at.run("hbs audit key.pub r a.sig --log key.log --json").out);
  REQUIRE(report.size() == 1);
  CHECK((report[0]["ok"] == false && report[0]["verified"] == 3 && report[0]["not_logged"] == 1));
  CHECK(report[0]["problems"][0]["name"] == "a.sig");
  at.succeeds("rm a; hbs audit key.pub r a.sig --log key.log", "no log has its index");
  at.ends(1, "hbs audit key.pub r a.sig --strict", "--strict");
}

TEST_CASE("an audit reads a log as people save it, or says why it cannot") {
  const desk at;
  at.succeeds(R"(printf '{"index":7,"ti' >>key.log; hbs sign key a)");
  at.succeeds("hbs audit key.pub a.sig --log key.log --strict", "line 1 cannot be read");
  at.succeeds("tail -n 1 key.log >clean");
  for (const char* save :
       {R"(sed 's/$/\r/' clean)", R"(printf '\357\273\277'; cat clean)", R"(echo; cat clean; echo)",
        R"(tr -d '\n' <clean)", R"(cat clean clean | tr '\n' '\r')",
        R"(head -c 9 /dev/zero; cat clean)"}) {
    const finished ran =
        at.run(std::string("(") + save + ") >saved; hbs audit key.pub a.sig --log saved");
    INFO(save << ran.err);
    CHECK((ran.status == 0 && ran.err.empty()));
  }
  at.ends(2, "iconv -t UTF-16 clean >saved; hbs audit key.pub a.sig --log saved", "UTF-16");
  at.ends(2, "hbs audit key.pub a.sig --log key.pub", "not a log");
  at.ends(2, "hbs audit key.pub a.sig --log none", "cannot read none");
}

}  // namespace test::log_test
