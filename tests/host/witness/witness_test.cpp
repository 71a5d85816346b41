#include "support/stored_key.hpp"

namespace test::witness_test {
namespace {

using hbs::index_range;
using hbs::status;
using hbs::warning_kind;
constexpr std::size_t block = 4096;

}  // namespace

TEST_CASE("a witness has the name and layout of the format's specification") {
  stored_key key;
  CHECK(key.sign() == 0);
  const view id = view(key.public_key).subspan(12, 16);
  const std::string name = key.witness_name();
  CHECK(from_hex(name.substr(0, 32)) == to_blob(id));
  CHECK(name.substr(32) == "-0000000000000000.witness");

  blob header =
      from_hex("894842570d0a1a0a00000001") + id + blob(48) + from_hex("0200020118050101180501");
  header.resize(127);
  header = header + plain::hash("SHA256", 32, key.public_key);
  header.resize(block - 8);
  header = header + big_endian(1024, 8);
  const blob range = big_endian(1, 8) + big_endian(1024, 8);
  blob copy = range + plain::hash("SHA256", 32,
                                  plain::hash("SHA256", 32, text("hbs range") + header) + range);
  copy.resize(block);
  CHECK((key.witnesses.read(name) == header + copy + copy));
}

TEST_CASE("a stale copy is refused until it advances to its witness") {
  stored_key key;
  key.folder.write("copy", key.folder.read("key"));
  auto open_before = key.open("copy");
  CHECK(key.sign() == 0);
  const blob before = key.folder.read("copy");
  CHECK(key.refusal("copy") == status::stale_copy);
  CHECK(open_before.sign({}).error().code == status::stale_copy);
  auto stale = key.open_file("copy");
  CHECK(stale.refusal.code == status::stale_copy);
  CHECK(hbs::split_key_file(stale, key.folder / "part", 1).error().code == status::stale_copy);
  CHECK(key.open_file("copy").store.give_up_last(1).error().code == status::stale_copy);
  CHECK(stale.store.advance(0).error().code == status::rolled_back);
  CHECK((key.folder.read("copy") == before));

  CHECK(stale.store.advance_to_witness());
  CHECK(key.sign("copy") == 1);
  CHECK(key.refusal("key") == status::stale_copy);
}

TEST_CASE("a key advances and never moves back") {
  stored_key key;
  hbs::key_file store = key.open_file().store;
  CHECK(*store.advance(40) == index_range{40, 1024});
  CHECK(store.advance(40));
  CHECK(store.advance(39).error().code == status::rolled_back);
  CHECK(store.advance(1025).error().code == status::out_of_range);
  CHECK(key.sign() == 40);
  CHECK(store.advance(40).error().code == status::rolled_back);
  CHECK(store.advance(1024));
  CHECK(key.refusal() == status::exhausted);
}

TEST_CASE("a missing witness is created with a warning and cannot be advanced to") {
  stored_key key;
  const blob old = key.folder.read("key");
  std::filesystem::remove(key.witnesses / key.witness_name());
  CHECK(key.open_file().store.advance_to_witness().error().code == status::witness_failed);
  CHECK(key.witnesses.count() == 0);
  CHECK(key.sign() == 0);
  CHECK(key.warned(warning_kind::witness_missing));
  CHECK(key.sign() == 1);
  CHECK(key.warnings.empty());
  key.folder.write("key", old);
  CHECK(key.refusal() == status::stale_copy);
}

TEST_CASE("a witness that cannot be read refuses and costs nothing") {
  stored_key key;
  const std::string name = key.witness_name();
  const blob good = key.witnesses.read(name);
  const blob before = key.folder.read("key");
  std::filesystem::remove(key.witnesses / name);
  SECTION("empty") { key.witnesses.write(name, {}); }
  SECTION("both copies lost") { key.witnesses.write(name, view(good).first(block)); }
  SECTION("a folder") { std::filesystem::create_directory(key.witnesses / name); }
  SECTION("a link to nothing") { std::filesystem::create_symlink("gone", key.witnesses / name); }
  SECTION("a pipe") { REQUIRE(::mkfifo((key.witnesses / name).c_str(), 0600) == 0); }
  CHECK(key.refusal() == status::witness_failed);
  CHECK(key.open_file().store.commit(1).error() == status::witness_failed);
  CHECK(key.open_file().store.advance(5).error().code == status::witness_failed);
  CHECK((key.folder.read("key") == before));
}

TEST_CASE("a changed byte of a key or a witness is refused or is repaired and reported") {
  stored_key key;
  CHECK(key.sign() == 0);
  const std::string witness = key.witness_name();
  const blob good_key = key.folder.read("key");
  const blob good_witness = key.witnesses.read(witness);
  // Only a commit is tried, and every byte; on a disk, its syncs would take minutes.
  const scratch quick("/dev/shm");
  key.options.witness_folder = quick / "";
  for (const bool in_key : {true, false}) {
    for (std::size_t at = 0; at < 3 * block; ++at) {
      quick.write("key", in_key ? flipped(good_key, at) : good_key);
      quick.write(witness, in_key ? good_witness : flipped(good_witness, at));
      key.warnings.clear();
      auto opened = hbs::key_file::open(quick / "key", key.options);
      const auto taken = opened ? opened->store.commit(1) : opened.error().code;
      const bool repaired = taken && taken->next == 1 && key.warned(warning_kind::state_damaged);
      if (at < block ? static_cast<bool>(taken) : !repaired)
        FAIL("byte " << at << ": " << to_string(taken));
    }
  }
  CHECK((quick.read(witness).size() == 3 * block));
}

TEST_CASE("a split moves the last indexes into a file with a witness of its own") {
  stored_key key;
  const blob before = key.folder.read("key");
  auto whole = key.open_file();
  auto open_before = key.open();
  CHECK(*hbs::split_key_file(whole, key.folder / "part", 100) == index_range{924, 1024});
  CHECK(key.witness_name("part") != key.witness_name());
  CHECK(std::filesystem::status(key.folder / "part").permissions() == std::filesystem::perms(0600));
  const blob fresh_part = key.folder.read("part");
  CHECK(key.sign("part") == 924);
  CHECK(!key.warned(warning_kind::witness_missing));

  key.folder.write("old", before);
  CHECK(key.refusal("old") == status::stale_copy);
  auto old = key.open_file("old");
  CHECK(old.store.advance_to_witness());
  CHECK(old.store.range() == index_range{0, 924});
  CHECK(open_before.sign({}, {.reserve = 5000})->index == 0);
  CHECK(open_before.remaining() == 923);
  key.folder.write("part", fresh_part);
  CHECK(key.refusal("part") == status::stale_copy);
}

TEST_CASE("a split that cannot be done gives up nothing") {
  stored_key key;
  const blob before = key.folder.read("key");
  auto whole = key.open_file();
  const auto split = [&](const char* name, std::uint64_t count,
                         hbs::random_source random = hbs::os_random) {
    return hbs::split_key_file(whole, key.folder / name, count, random).error().code;
  };
  CHECK(split("part", 0) == status::out_of_range);
  CHECK(split("part", 1025) == status::exhausted);
  CHECK(split("key", 1) == status::already_exists);
  CHECK(split("no/part", 1) == status::io_failed);
  CHECK(split("part", 1, [](hbs::byte_span) { return false; }) == status::random_failed);
  CHECK((key.folder.read("key") == before));
  CHECK(key.folder.count() + key.witnesses.count() == 3);
  CHECK(split("part", 1024) == status::ok);
  CHECK(key.refusal() == status::exhausted);
}

TEST_CASE("a witness that vanishes during a commit ends the handle") {
  stored_key key;
  const std::string witness = key.witnesses / key.witness_name();
  std::filesystem::remove(witness);
  key.options.on_warning = [&](const hbs::host_warning& it) {
    if (it.kind == warning_kind::witness_missing) std::filesystem::remove(witness);
  };
  auto opened = key.open_file();
  CHECK(opened.store.commit(1).error() == status::witness_failed);
  CHECK(opened.store.commit(1).error() == status::signer_dead);
}

TEST_CASE("the witness of one part does not pass for another's") {
  const stored_key key;
  auto whole = key.open_file();
  REQUIRE(hbs::split_key_file(whole, key.folder / "part", 10));
  const std::string name = key.witness_name();
  key.witnesses.write(name, key.witnesses.read(key.witness_name("part")));
  CHECK(key.refusal() == status::witness_mismatch);
}

TEST_CASE("a witness of another key or of an unknown version is refused") {
  const stored_key key;
  REQUIRE(key.create("other"));
  const std::string name = key.witness_name();
  blob newer = flipped(key.witnesses.read(name), 10);
  const hbs::detail::range_codec codec(view(newer).first(block));
  for (const std::size_t at : {block, 2 * block})
    codec.write({0, 1024}, std::span(newer).subspan(at));
  key.witnesses.write(name, newer);
  CHECK(key.refusal() == status::witness_mismatch);
  key.witnesses.write(name, key.witnesses.read(key.witness_name("other")));
  CHECK(key.open_file().refusal.message.find("is that of another key") != std::string::npos);
}

TEST_CASE("a store without a witness asks the key's other witnesses before it commits") {
  stored_key key;
  key.folder.write("old", key.folder.read("key"));
  auto whole = key.open_file();
  REQUIRE(hbs::split_key_file(whole, key.folder / "part", 24));
  std::filesystem::remove(key.witnesses / key.witness_name());
  CHECK(key.open_file().store.advance_to_witness().error().code == status::witness_failed);
  CHECK(key.open_file("old").store.commit(1).error() == status::stale_copy);
  CHECK(key.witnesses.count() == 1);

  using other = hbs::hss<hbs::lms_sha256_m24_h5_w1>;
  const auto seed =
      hbs::foreign_key::from_seed(other::params, view(key.folder.read("key")).subspan(63, 40), 0);
  REQUIRE(hbs::import_key_file<other, hbs::small_profile>(
      key.folder / "other", *seed, {.use_witness = false, .on_warning = {}}));
  CHECK(key.open_file("other").store.commit(1).error() == status::witness_mismatch);
  CHECK(key.open_file("other").store.advance_to_witness().error().code == status::witness_mismatch);
}

TEST_CASE("an import is refused if its index is spent while it rebuilds the key") {
  stored_key key;
  const auto seed = hbs::foreign_key::from_seed(stored_key::scheme::params,
                                                view(key.folder.read("key")).subspan(63, 40), 0);
  SECTION("by a witness that names its key") {}
  SECTION("and by one of release 1.0, which does not") {
    const std::string name = key.witness_name();
    blob old = key.witnesses.read(name);
    std::fill_n(old.begin() + 127, 32, 0);
    const hbs::detail::range_codec codec(view(old).first(block));
    for (const std::size_t at : {block, 2 * block})
      codec.write({0, 1024}, std::span(old).subspan(at));
    key.witnesses.write(name, old);
  }
  const auto sign_meanwhile = [&](std::uint64_t /*done*/, std::uint64_t /*total*/) {
    return key.sign() < 1024;
  };
  const auto made = hbs::import_key_file<stored_key::scheme, hbs::small_profile>(
      key.folder / "again", *seed, key.options, {sign_meanwhile});
  CHECK(made.error().code == status::stale_copy);
  CHECK(!key.folder.has("again"));
}

TEST_CASE("an import is refused if its new witness vanishes") {
  stored_key key;
  const auto seed = hbs::foreign_key::from_seed(stored_key::scheme::params,
                                                view(key.folder.read("key")).subspan(63, 40), 0);
  // With a twin in the default folder, a warning comes right after the witness is made.
  const scratch state;
  const std::string name = key.witness_name();
  std::filesystem::create_directory(state / "hbs");
  std::filesystem::rename(key.witnesses / name, state / ("hbs/" + name));
  // NOLINTNEXTLINE(concurrency-mt-unsafe): there is one thread
  REQUIRE(::setenv("XDG_STATE_HOME", (state / "").c_str(), 1) == 0);
  key.options.on_warning = [&](const hbs::host_warning& it) {
    if (it.kind == warning_kind::witness_unchecked) std::filesystem::remove(key.witnesses / name);
  };
  const auto made = hbs::import_key_file<stored_key::scheme, hbs::small_profile>(
      key.folder / "again", *seed, key.options);
  CHECK(made.error().message.ends_with(" is gone"));
  CHECK(!key.folder.has("again"));
}

TEST_CASE("a range that passes the end of its key is damage, whatever its tag") {
  const stored_key key;
  blob file = key.folder.read("key");
  const hbs::detail::range_codec codec(view(file).first(block));
  for (const std::size_t at : {block, 2 * block})
    codec.write({0, 1025}, std::span(file).subspan(at));
  key.folder.write("key", file);
  CHECK(key.refusal() == status::key_damaged);
}

TEST_CASE("an import cannot go behind the witness or change the parameters") {
  stored_key key;
  const blob seed = seeded().bytes(40);
  const auto import = [&](const char* name, std::uint64_t next) {
    return hbs::import_key_file<stored_key::scheme, hbs::small_profile>(
               key.folder / name,
               *hbs::foreign_key::from_seed(stored_key::scheme::params, seed, next), key.options)
        .error()
        .code;
  };
  CHECK(import("first", 1024) == status::exhausted);
  REQUIRE(import("first", 7) == status::ok);
  CHECK(key.open("first").sign({})->index == 7);
  CHECK(import("second", 0) == status::stale_copy);
  CHECK(import("second", 7) == status::stale_copy);
  CHECK(!key.folder.has("second"));
  REQUIRE(import("second", 8) == status::ok);
  CHECK(key.open("second").sign({})->index == 8);
  CHECK(key.refusal("first") == status::stale_copy);

  using other = hbs::hss<hbs::lms_sha256_m24_h5_w1>;
  const auto import_other = [&] {
    return hbs::import_key_file<other, hbs::small_profile>(
               key.folder / "other", *hbs::foreign_key::from_seed(other::params, seed, 20),
               key.options)
        .error()
        .code;
  };
  CHECK(import_other() == status::witness_mismatch);
  key.options.use_witness = false;
  REQUIRE(import_other() == status::ok);
  key.options.use_witness = true;
  CHECK(key.open_file("other").store.commit(1).error() == status::witness_mismatch);
}

TEST_CASE("a signer warns at a tenth and then each time that half is gone") {
  stored_key key;
  CHECK(key.open_file().store.advance(915));
  auto signer = key.open();
  std::vector<std::uint64_t> warned_at;
  while (signer.remaining() != 0) {
    key.warnings.clear();
    REQUIRE(signer.sign({}, {.reserve = 200}));
    if (key.warned(warning_kind::running_low)) warned_at.push_back(signer.remaining());
  }
  CHECK(warned_at == std::vector<std::uint64_t>{102, 51, 25, 12, 6, 3, 1, 0});
}

}  // namespace test::witness_test
