// KEY.log as the library keeps it, and the reserve of indexes.

#include "support/stored_key.hpp"

namespace test::key_log_test {

TEST_CASE("a key has a log only on request, and a signer that does not keep it warns") {
  stored_key key;
  CHECK_FALSE(key.folder.has("key.log"));
  const auto none = hbs::key_log::open(key.folder / "key");
  REQUIRE(none);
  CHECK_FALSE(none->append("a\n"));
  CHECK_FALSE(key.folder.has("key.log"));

  key.options.keeps_log = true;
  auto opened = key.open_file();
  REQUIRE(hbs::split_key_file(opened, key.folder / "part", 9));
  CHECK(key.folder.read("part.log").empty());
  key.sign("part");
  CHECK_FALSE(key.warned(hbs::warning_kind::not_logged));
  key.options.keeps_log = false;
  key.sign("part");
  CHECK(key.warned(hbs::warning_kind::not_logged));
}

TEST_CASE("a log is added to after half a line, and is missed if it goes away") {
  const stored_key key;
  key.folder.write("key.log", text("one\ntw"));
  std::filesystem::create_symlink("key", key.folder / "link");
  const auto log = hbs::key_log::open(key.folder / "link");
  REQUIRE(log);
  CHECK_FALSE(log->append("three\n"));
  CHECK_FALSE(log->append("four\n"));
  CHECK((key.folder.read("key.log") == text("one\ntw\nthree\nfour\n")));
  std::filesystem::remove(log->path());
  CHECK(log->append("five\n").code == hbs::status::log_failed);
}

TEST_CASE("a commit leaves the minimum, whoever else has signed meanwhile") {
  stored_key key;
  key.options.min_remaining = 1020;
  auto first = key.open();
  auto second = key.open();
  CHECK(first.sign({}, {.reserve = 100})->index == 0);
  CHECK(second.sign({}).error().code == hbs::status::at_minimum);
  CHECK(key.open_file().store.range() == hbs::index_range{4, 1024});
}

}  // namespace test::key_log_test
