// A key that requires its witness, and the one way to give it another.

#include "support/stored_key.hpp"

namespace test::required_witness_test {
namespace {

using hbs::status;

hbs::host_error move(const stored_key& key, const char* name, const hbs::key_options& from,
                     const hbs::key_options& to) {
  auto state = hbs::key_file::open_state(key.folder / name, from);
  REQUIRE(state);
  return hbs::move_witness(*std::move(state), to).error();
}

hbs::key_options lost() { return {.use_witness = false, .on_warning = nullptr}; }

hbs::key_options at(const scratch& place) {
  return {.witness_folder = place / "", .on_warning = nullptr};
}

}  // namespace

TEST_CASE("a key that requires its witness neither signs without it nor makes a new one") {
  stored_key key;
  key.options.require_witness = true;
  key.public_key = to_blob(key.create("bound")->raw());
  key.options.require_witness = false;
  CHECK(key.sign("bound") == 0);
  auto opened = key.open_file("bound");
  REQUIRE(hbs::split_key_file(opened, key.folder / "part", 5));

  const scratch elsewhere;
  for (const char* name : {"bound", "part"}) {
    for (const hbs::key_options& options : {lost(), at(elsewhere)}) {
      const auto open = [&] { return *hbs::key_file::open_state(key.folder / name, options); };
      CHECK(open().refusal().code == status::witness_required);
      CHECK(open().commit(1).error() == status::witness_required);
      CHECK(open().advance_to_witness().error().code == status::witness_required);
    }
  }
  CHECK(elsewhere.count() == 0);

  auto running = key.open("bound");
  std::filesystem::remove(key.witnesses / key.witness_name("bound"));
  CHECK(running.sign({}).error().code == status::witness_required);
  key.options = lost();
  key.options.require_witness = true;
  CHECK(key.create("impossible").error().code == status::witness_required);
}

TEST_CASE("after a move no copy of the key signs under the old witness") {
  stored_key key;
  const scratch there;
  key.folder.write("older", key.folder.read("key"));
  CHECK(key.sign() == 0);
  key.folder.write("copy", key.folder.read("key"));
  auto running = key.open();
  const hbs::key_options old = key.options;
  CHECK(move(key, "older", old, at(there)).code == status::stale_copy);
  CHECK(move(key, "key", old, lost()).code == status::witness_required);
  CHECK(move(key, "key", at(there), old).code == status::witness_failed);
  REQUIRE_FALSE(move(key, "key", old, at(there)));

  CHECK(key.refusal() == status::witness_required);
  CHECK(key.refusal("copy") == status::stale_copy);
  CHECK(running.sign({}).error().code == status::stale_copy);
  key.options = at(there);
  CHECK(key.sign() == 1);
  CHECK(key.refusal("copy") == status::stale_copy);
  CHECK(move(key, "copy", lost(), at(there)).code == status::stale_copy);

  // It may come back, and a signer that is running then stops.
  auto second = key.open();
  REQUIRE_FALSE(move(key, "key", at(there), old));
  CHECK(second.sign({}).error().code == status::key_replaced);
  key.options = old;
  CHECK(key.sign() == 2);
}

TEST_CASE("a move is refused if the key was overtaken, replaced or stopped while it was open") {
  stored_key key;
  const scratch there;
  key.folder.write("copy", key.folder.read("key"));
  const auto open = [&] { return *hbs::key_file::open_state(key.folder / "key", key.options); };
  const auto refusal_of = [&](hbs::key_file& state) {
    return hbs::move_witness(std::move(state), at(there)).error().code;
  };
  auto overtaken = open();
  auto replaced = open();
  auto stopped = open();
  CHECK(key.sign("copy") == 0);
  CHECK(refusal_of(overtaken) == status::stale_copy);
  CHECK(stopped.commit(1).error() == status::stale_copy);
  CHECK(refusal_of(stopped) == status::signer_dead);
  CHECK(move(key, "key", key.options, {.witness_folder = there / "new", .on_warning = nullptr})
            .code == status::stale_copy);
  CHECK_FALSE(there.has("new"));
  std::filesystem::rename(key.folder / "copy", key.folder / "key");
  CHECK(refusal_of(replaced) == status::key_replaced);
  CHECK(key.sign() == 1);
}

TEST_CASE("a move without a random number or a folder changes nothing") {
  stored_key key;
  const scratch there;
  auto state = hbs::key_file::open_state(key.folder / "key", key.options);
  const auto moved =
      hbs::move_witness(*std::move(state), at(there), [](hbs::byte_span /*out*/) { return false; });
  CHECK(moved.error().code == status::random_failed);

  const std::filesystem::path before = std::filesystem::current_path();
  std::filesystem::create_directory(there / "gone");
  std::filesystem::current_path(there / "gone");
  std::filesystem::remove(there / "gone");
  for (const hbs::key_options& from : {key.options, lost()}) {
    const hbs::host_error failed =
        move(key, "key", from, {.witness_folder = "here", .on_warning = nullptr});
    CHECK(failed.message.find("no folder for the witness") != std::string::npos);
  }
  std::filesystem::current_path(before);
  CHECK(key.sign() == 0);
}

TEST_CASE("a copy from before a move finds no spent index at any later witness") {
  stored_key key;
  const scratch first;
  const scratch second;
  const scratch third;
  const blob older = key.folder.read("key");
  std::uint64_t next = 0;
  for (const scratch* place : {&first, &second, &third}) {
    CHECK(key.sign() == next++);
    REQUIRE_FALSE(move(key, "key", place == &third ? lost() : key.options, at(*place)));
    key.options = at(*place);
    key.folder.write("older", older);
    const auto left = key.open_file("older").store.advance_to_witness();
    CHECK((!left || left->size() == 0));
    CHECK(key.refusal("older") != status::ok);
  }
  CHECK(key.sign() == next);
}

TEST_CASE("a key that is running low still says so after a move") {
  stored_key key;
  const scratch there;
  REQUIRE(key.open_file().store.advance(1000));
  REQUIRE_FALSE(move(key, "key", key.options, at(there)));
  key.options.witness_folder = there / "";
  CHECK(key.sign() == 1000);
  CHECK(key.warned(hbs::warning_kind::running_low));
}

TEST_CASE("a witness that was called lost cannot stand in for the new one") {
  stored_key key;
  const scratch there;
  REQUIRE_FALSE(move(key, "key", lost(), at(there)));
  CHECK(key.refusal() == status::witness_required);
}

TEST_CASE("a witness that is called lost still refuses a copy from before a split") {
  const stored_key key;
  key.folder.write("older", key.folder.read("key"));
  auto opened = key.open_file();
  REQUIRE(opened.store.give_up_last(100));
  CHECK(move(key, "older", lost(), key.options).code == status::stale_copy);
  REQUIRE(opened.store.advance(924));
  CHECK(move(key, "key", key.options, key.options).code == status::exhausted);
}

}  // namespace test::required_witness_test
