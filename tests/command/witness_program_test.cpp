// The protocol of a witness's helper, with the script from the manual.

#include "support/desk.hpp"

namespace test::witness_program_test {
namespace {

/// Goes before a command.
const char* const helpers = "export PATH=$PWD/bin:$PATH; ";

void install(const desk& at, const std::string& scheme, const std::string& body) {
  const std::string name = "bin/hbs-witness-" + scheme;
  at.succeeds("mkdir -p bin");
  at.folder.write(name, text("#!/bin/sh\n" + body + "\n"));
  at.succeeds("chmod +x " + name);
}

}  // namespace

TEST_CASE("a short script can be a witness") {
  const desk at;
  install(at, "vault", "exec '" HBS_EXAMPLES_DIR "/witness_helper.sh' \"$@\"");
  const std::string start = std::string(helpers) + "mkdir -p far; place=vault://$PWD/far; ";
  at.succeeds(start +
                  "cp key old; hbs witness key --to $place && cp key copy && hbs sign key a "
                  "--witness $place",
              "index 0");
  at.refuses(3, start + "hbs sign copy a --witness $place", "stale copy");
  at.refuses(3, "hbs sign old a", "stale copy");
  at.refuses(3, "hbs sign key a", "requires its witness");
  at.refuses(3, "hbs sign key a --no-witness", "requires its witness");
  at.succeeds(start + "hbs status key --witness $place", "witness          ok");
  at.succeeds("hbs status key", "witness          missing");
  at.succeeds("rm far/*");
  at.refuses(3, start + "hbs sign key a --witness $place", "--lost");
  at.refuses(3, start + "hbs witness key --witness $place --to $place", "--lost");
  at.succeeds(start + "hbs witness key --lost --to $place && hbs sign key a --witness $place",
              "index 1");
  at.succeeds(R"(grep '"event":"witness".*"lost":true' key.log)");
}

TEST_CASE("a helper that does not answer as it should signs nothing") {
  const desk at;
  for (const auto& [body, words] : {std::pair{"exit 0", "did not answer as"},
                                    {"cat", "did not answer as"},
                                    {"echo ok; exit 1", "ended with an error"},
                                    {"echo error the TPM is busy; exit 1", "the TPM is busy"},
                                    {"echo ok 00", "damaged record"},
                                    {"echo ok", "did not answer as"},
                                    {"exec yes", "Message too long"}}) {
    install(at, "odd", body);
    const std::string line =
        std::string(helpers) + "hbs sign key a --witness odd://user:SECRET@place";
    at.refuses(3, line, words);
    CHECK_FALSE(at.run(line).said("SECRET"));
  }
  at.refuses(3, "hbs sign key a --witness none://place", "hbs-witness-none");
  at.refuses(2, "hbs keygen new --require-witness --no-witness", "excludes");
}

TEST_CASE("a helper does not inherit the descriptor of a passphrase") {
  const desk at;
  install(at, "spy", "ls -l /proc/$$/fd/ >seen; echo error no");
  at.ends(3, std::string(helpers) + "hbs sign key a --witness spy://place 7<a", "no");
  at.succeeds("grep -q socket seen && ! grep ' 7 -> ' seen");
}

TEST_CASE("a password is in no message and in no process's arguments") {
  const desk at;
  // An emulator keeps a copy of the command's arguments, which the command cannot overwrite.
  const std::string parent = HBS_INSTRUMENTED != 0 ? "" : "/proc/$PPID/cmdline";
  install(at, "spy", "cat /proc/$$/cmdline " + parent + " /proc/$$/environ >seen; echo error no");
  at.folder.write("address", text("spy://user:SECRET@place?password=SECRET"));
  for (const char* line :
       {"sign key a --witness $address", "sign key a --witness=$address", "sign key $address",
        "verify key.pub a --witness $address", "sign key a --witness \"host=h password=$address\"",
        "sign key a --witness ${address#spy://}",
        "sign key a --witness user:${address##*=}@host/db",
        "sign key a --witness postgresql:/user:${address#*user:}"}) {
    const finished ran = at.run(std::string(helpers) + "address=$(cat address); hbs " + line);
    INFO(line << ran.err);
    CHECK((ran.status != 0 && !ran.said("SECRET")));
  }
  at.ends(1, "grep -c SECRET seen", "0");
}

}  // namespace test::witness_program_test
