// Files that other tools made.

#include "support/desk.hpp"
#include "support/plain.hpp"
#include "support/records.hpp"
#include "support/text_forms.hpp"

namespace test::samples_test {
namespace {

std::string sample(const std::string& file) {
  return " '" + (vectors_folder() / "files" / file).string() + "' ";
}

std::string with_ending(const std::string& file, const char* ending) {
  return sample(file.substr(0, file.rfind('.')) + ending);
}

}  // namespace

TEST_CASE("every sample key and certificate gives its raw key", "[vectors]") {
  if (!have_vectors()) return;
  const desk d;
  unsigned count = 0;
  for (const record& r : read_records("files/index.rsp")) {
    const bool certificate = r["kind"] == "certificate";
    if (!certificate && r["kind"] != "spki") continue;
    for (const char* ending : {".der", ".pem", certificate ? ".spki.der" : ".der"}) {
      const std::string file = with_ending(r["file"], ending);
      const finished ran = d.run("hbs pubkey --format hex" + file);
      INFO(file << ran.err);
      CHECK(ran.out == r["public_key"] + "\n");
      CHECK(ran.said("not validated") == (certificate && ending[1] != 's'));
      d.succeeds("hbs inspect --json" + file, R"("scheme": ")" + r["scheme"] + "\"");
    }
    ++count;
  }
  CHECK(count >= 19);
}

TEST_CASE("the sample signatures verify and their keys sign on", "[vectors]") {
  if (!have_vectors()) return;
  const desk d;
  unsigned signatures = 0;
  unsigned keys = 0;
  for (const record& r : read_records("files/index.rsp")) {
    const std::string& kind = r["kind"];
    const std::string& file = r["file"];
    const std::string scheme = " --scheme " + r["scheme"];
    d.folder.write("raw", r.bytes("public_key"));
    if (kind == "cisco-signature") {
      d.succeeds("hbs verify" + sample(file.substr(0, file.rfind('/')) + "/key.pub") +
                 with_ending(file, ""));
      d.succeeds("hbs inspect --json" + sample(file), R"("index": )" + r["index"] + "}");
      ++signatures;
    } else if (kind == "signature-then-message") {
      const std::string verify = "hbs verify raw" + with_ending(file, ".txt");
      d.ends(1, verify + sample(file) + scheme, "its message appended");
      d.succeeds("head -c -" + std::to_string(r.bytes("message").size()) + sample(file) + "|" +
                 verify + "-" + scheme);
      ++signatures;
    } else if (r.has("next_index")) {
      const std::string key = "new" + std::to_string(++keys);
      d.succeeds("hbs import " + key + sample(file) + "--format " +
                     (kind.starts_with("cisco") ? "cisco" : "xmss-reference"),
                 "the same as in");
      d.succeeds("hbs sign " + key + " a && hbs verify raw a" + scheme,
                 "index " + r["next_index"] + ",");
      d.succeeds("hbs inspect a.sig --json", R"("index": )" + r["next_index"] + "}");
      // An upper level must sign just what it signed in the old tool.
      if (kind.starts_with("cisco"))
        d.succeeds("hbs audit raw a.sig" +
                   sample(file.substr(0, file.rfind('/')) + "/msg2.txt.sig"));
    }
  }
  CHECK(signatures >= 12);
  CHECK(keys >= 4);
}

}  // namespace test::samples_test
