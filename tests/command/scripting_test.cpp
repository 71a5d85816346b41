// What a pipeline uses: --json, --all, --prehash, --expect-sha256 and --min-remaining.

#include "support/desk.hpp"
#include "support/json_lines.hpp"
#include "support/plain.hpp"

namespace test::scripting_test {

TEST_CASE("a name stays text in JSON, whatever it holds") {
  const desk at;
  const std::vector<std::string> names{"123",     "a\"b\\c", "line\nbreak",
                                       "prüfung", "\x1B[2J", "bad\xFF"};
  at.succeeds("mkdir r");
  for (const std::string& name : names) at.folder.write("r/" + name, text(name));
  const finished made = at.run("hbs sign key r/* --json");
  CHECK(made.out.find('\x1B') == std::string::npos);
  const finished checked = at.run("hbs verify key.pub --all r --json");
  CHECK(checked.status == 0);
  for (const std::string& output : {made.out, checked.out, at.run("cat key.log").out}) {
    const auto lines = json_lines(output);
    REQUIRE(lines.size() == names.size());
    for (const std::string& name : names) {
      const std::string shown = "r/" + (name == "bad\xFF" ? "bad\\xff" : name);
      CHECK(std::ranges::count_if(lines, [&](const auto& line) { return line["name"] == shown; }) ==
            1);
    }
  }
  CHECK(json_lines(made.out).back()["remaining"] == 26);
  at.refuses(2, "hbs sign key a --json -o -", "--json needs standard output");
  at.refuses(2, "hbs sign key a --json -o /dev/stdout", "--json needs standard output");
}

TEST_CASE("a name comes back in JSON as it was typed") {
  const desk at;
  for (const std::string name : {"[rc1] fw", "++", "https://ci:build@host/fw?x=1"}) {
    const auto lines = json_lines(at.run("hbs sign key a --json --name '" + name + "'").out);
    REQUIRE(lines.size() == 1);
    CHECK(lines[0]["name"] == name);
  }
  at.succeeds("cp a '[a,b]'; hbs sign key '[a,b]' --json", R"("name":"[a,b]")");
}

TEST_CASE("verify says in JSON why a file is not valid") {
  const desk at;
  at.succeeds("hbs sign key a; hbs verify key.pub a --json", R"({"name":"a","valid":true})");
  for (const auto& [status, rest] : {std::pair{1, "key.pub a.sig"}, {2, "none"}}) {
    const finished ran = at.run(std::string("hbs verify key.pub --json ") + rest);
    const auto lines = json_lines(ran.out);
    REQUIRE(lines.size() == 1);
    CHECK((ran.status == status && lines[0]["valid"] == false && lines[0]["reason"].is_string()));
  }
}

TEST_CASE("verify --all passes no file that is changed, unsigned or gone") {
  const desk at;
  at.succeeds(
      "mkdir -p r/deep empty; echo 1 >r/1; echo 2 >r/deep/2; ln -s .. r/deep/loop; hbs sign key "
      "r/1 r/deep/2");
  CHECK(at.run("hbs verify key.pub --all r").out == "r/1: valid\nr/deep/2: valid\n");
  CHECK(at.run("hbs verify key.pub --all r/1*").out == "r/1: valid\n");
  at.ends(1, "cp -r r s; echo >>s/1; hbs verify key.pub --all s", "s/deep/2: valid");
  at.ends(1, "cp r/1 s; cp a s; hbs verify key.pub --all s", "there is no signature s/a.sig");
  at.ends(1, "rm s/a; mkfifo s/pipe; hbs verify key.pub --all s", "not a regular file");
  at.ends(2, "rm s/pipe s/1; hbs verify key.pub --all s", "cannot read s/1");
  at.ends(2, "hbs verify key.pub --all r empty", "no file in this folder");
  at.ends(2, "hbs verify key.pub --all -", "not standard input");
  at.ends(2, "hbs verify key.pub a b c", "--all");
}

TEST_CASE("a prehash signs the binary digest as the message") {
  const desk at;
  at.succeeds("head -c 300000 /dev/urandom >big");
  for (const std::size_t bits : {256U, 384U, 512U}) {
    const std::string option = " --prehash sha" + std::to_string(bits);
    at.folder.write("digest",
                    plain::hash("SHA" + std::to_string(bits), bits / 8, at.folder.read("big")));
    at.succeeds("hbs sign key big" + option + " && hbs verify key.pub digest big.sig");
    at.succeeds("hbs audit key.pub big.sig --log key.log --strict");
    at.ends(1, "hbs verify key.pub big", "INVALID");
    at.ends(1, "hbs verify key.pub a big.sig" + option, "INVALID");
    // The image stays where it is, and only its digest goes to the signer.
    at.succeeds("hbs sign key - -o big.sig <digest && hbs verify key.pub --all big" + option);
    at.succeeds("hbs audit key.pub big.sig --log key.log --strict");
  }
  const auto first = json_lines(at.run("cat key.log").out).at(0);
  CHECK((first["size"] == 300000 && first["prehash"] == "sha256"));
}

TEST_CASE("an expected digest refuses a stream that was cut short, and spends nothing") {
  const desk at;
  at.succeeds("head -c 300000 /dev/urandom >big");
  const std::string sum = at.run("sha256sum big | tr a-f A-F").out.substr(0, 64);
  for (const char* more : {"", " --prehash sha512", " --fast-verify 2"}) {
    const std::string sign = " | hbs sign key - -o big.sig --expect-sha256 " + sum + more;
    at.refuses(2, "head -c 299999 big" + sign, "cut short");
    at.succeeds("cat big" + sign + " && hbs audit key.pub big.sig --log key.log --strict");
  }
  at.refuses(2, "hbs sign key a --expect-sha256 " + sum, "cut short");
  at.refuses(2, "hbs sign key a big --expect-sha256 " + sum, "one FILE");
  at.refuses(2, "hbs sign key a --expect-sha256 " + sum + "0", "64 hex digits");
}

TEST_CASE("a key refuses to go below its minimum") {
  const desk at;
  at.refuses(3, "hbs sign key a --min-remaining 32", "--min-remaining 32");
  at.succeeds("echo b >b");
  at.refuses(3, "hbs sign key a b --min-remaining 31", "--min-remaining 31");
  at.succeeds("hbs sign key a b --min-remaining 30", "30 left");
  at.succeeds(
      "for n in 1 2 3 4 5 6 7 8; do hbs sign key a -o $n.sig --min-remaining 27 & done; wait");
  CHECK(at.next_of("key") == 5);
}

}  // namespace test::scripting_test
