// The command on systems that differ from the usual one.

#include "support/desk.hpp"

namespace test::system_test {

TEST_CASE("the command cannot be dumped while it holds a secret") {
  const desk d;
  for (const char* line : {"hbs sign key a", "hbs split key part --count 1",
                           "hbs keygen new --params lms_sha256_m32_h5_w4"}) {
    const finished ran = d.run(with("FAULT=dump") + line);
    CHECK((ran.said("no core") && !ran.said("dumpable")));
  }
}

TEST_CASE("without direct transfers the whole file is dropped from the page cache") {
  const finished ran = desk().run(with("FAULT=cached") + "hbs sign key a");
  CHECK((ran.status == 0 && ran.said("dropped all") && !ran.said("dropped a part")));
}

TEST_CASE("a write that fails in a batch is reported by a kernel whose syncfs hides it") {
  const desk d;
  d.succeeds("echo > b; hbs sign key a");
  d.ends(2, with("FAULT=lost-write KERNEL=5.7.19") + "hbs sign key a b", "cannot sync a.sig");
  d.succeeds(with("FAULT=lost-write KERNEL=5.10.0") + "hbs sign key a b");
}

TEST_CASE("a file system that cannot allocate ahead still makes keys and signs") {
  const desk d;
  const std::string there = with("FAULT=no-allocate");
  d.succeeds(there + "hbs keygen new --params lms_sha256_m32_h10_w4 && " + there +
             "hbs sign new a && hbs verify new.pub a");
  CHECK(d.run("cp --sparse=always new.cache c; mv c new.cache; " + there + "hbs sign new a")
            .err.empty());
}

}  // namespace test::system_test
