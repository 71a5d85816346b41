// The parts of a key's files, read one by one.

#include "support/stored_key.hpp"

namespace test::key_parts_test {

TEST_CASE("a key's header can be read when its range is lost") {
  stored_key key;
  blob file = key.folder.read("key");
  std::fill(file.begin() + 4096, file.end(), 0);
  key.folder.write("key", file);
  CHECK(hbs::key_file::open_state(key.folder / "key", key.options).error().code ==
        hbs::status::key_damaged);

  const auto header = hbs::read_key_header(key.folder / "key");
  REQUIRE(header);
  CHECK(header->params == stored_key::scheme::params);
  CHECK(to_blob(header->public_key.raw()) == key.public_key);
  CHECK(header->part == 0);
  CHECK(hbs::read_key_header(key.folder / "key.cache").error().code == hbs::status::not_a_key);
}

TEST_CASE("a key's state opens without its secret and moves its witness") {
  stored_key key;
  key.folder.write("copy", key.folder.read("key"));
  auto state = hbs::key_file::open_state(key.folder / "key", key.options);
  REQUIRE(state);
  CHECK_FALSE(state->refusal());
  REQUIRE(state->advance(7));

  const auto witness = hbs::read_witness(state->witness_path());
  REQUIRE(witness);
  CHECK(witness->range == hbs::index_range{7, 1024});
  CHECK(witness->first_range == hbs::index_range{0, 1024});
  CHECK(witness->fingerprint == hbs::fingerprint(state->header().public_key));
  CHECK(hbs::read_witness(key.folder / "none").error().code == hbs::status::witness_failed);
  key.folder.write("torn", flipped(key.witnesses.read(key.witness_name()), 20));
  CHECK(hbs::read_witness(key.folder / "torn").error().message.find("is damaged") !=
        std::string::npos);

  const auto stale = hbs::key_file::open_state(key.folder / "copy", key.options);
  REQUIRE(stale);
  CHECK(stale->refusal().code == hbs::status::stale_copy);
}

TEST_CASE("a key that is opened without a witness cannot advance to it") {
  const stored_key key;
  auto state = hbs::key_file::open_state(key.folder / "key", {.use_witness = false});
  REQUIRE(state);
  CHECK(state->advance_to_witness().error().code == hbs::status::witness_failed);
}

TEST_CASE("a new key is refused if its witness is gone before the key appears") {
  const stored_key key;
  const auto header = hbs::read_key_header(key.folder / "key");
  REQUIRE(header);
  hbs::detail::key_state state({key.folder / "new", key.options, {0, {0, 1024}}, true});
  state.range = {0, 1024};
  state.own = *hbs::detail::witness_for(state.key, header->params, header->public_key);
  REQUIRE(std::filesystem::remove(state.own->place()));
  CHECK(state.commit(hbs::detail::if_stale::refuse, hbs::detail::keep_range).code ==
        hbs::status::witness_failed);
  CHECK_FALSE(state.own->exists());
}

TEST_CASE("a message suggests the remedy by the program's own name for it") {
  stored_key key;
  key.folder.write("copy", key.folder.read("key"));
  CHECK(key.sign() == 0);
  CHECK(key.open_file("copy").refusal.message.find("`advance_to_witness`") != std::string::npos);
  key.options.remedies.catch_up = [](const std::string& /*key*/, const std::string& /*folder*/) {
    return "the repair job";
  };
  CHECK(key.open_file("copy").refusal.message.ends_with("run the repair job"));
}

TEST_CASE("each file of a key is known by its content") {
  const stored_key key;
  const auto role_of = [](const std::filesystem::path& path) {
    return hbs::kind_of_file(path)->role;
  };
  CHECK(role_of(key.folder / "key") == hbs::file_role::private_key);
  CHECK(role_of(key.folder / "key.cache") == hbs::file_role::cache);
  CHECK(role_of(key.witnesses / key.witness_name()) == hbs::file_role::witness);
  CHECK(role_of(key.folder / "none") == hbs::file_role::other);
  CHECK(hbs::kind_of(key.public_key).role == hbs::file_role::other);
}

}  // namespace test::key_parts_test
