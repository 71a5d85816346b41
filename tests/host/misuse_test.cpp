// Key files and their signers, moved from, mixed up, or called from their own callbacks.

#include <sys/wait.h>

#include <atomic>
#include <stdexcept>
#include <utility>

#include "support/stored_key.hpp"

// NOLINTBEGIN(bugprone-use-after-move): that is the test
namespace test::host_misuse_test {

using hbs::status;

TEST_CASE("an opened key that was moved from gives up nothing") {
  const stored_key key;
  const blob before = key.folder.read("key");
  auto opened = key.open_file();
  const hbs::private_key taken = std::move(opened.key);
  CHECK(hbs::split_key_file(opened, key.folder / "part", 4).error().code == status::moved_from);
  auto whole = key.open_file();
  const hbs::key_file store = std::move(whole.store);
  CHECK(hbs::split_key_file(whole, key.folder / "part", 4).error().code == status::signer_dead);
  CHECK(stored_key::signer_type::open(std::move(whole)).error().code == status::signer_dead);
  CHECK(stored_key::signer_type::open(std::move(opened)).error().code == status::moved_from);

  auto foreign = *hbs::foreign_key::from_seed(stored_key::scheme::params, seeded().bytes(40), 0);
  const hbs::foreign_key kept = std::move(foreign);
  const auto imported = hbs::import_key_file<stored_key::scheme, hbs::small_profile>(
      key.folder / "part", foreign, key.options);
  CHECK(imported.error().code == status::moved_from);
  CHECK((key.folder.read("key") == before));
  CHECK(key.folder.count() + key.witnesses.count() == 3);
}

TEST_CASE("a key file's store is refused for another key") {
  stored_key key;
  REQUIRE(key.create("other"));
  const auto mixed = [&] {
    return hbs::opened_key{key.open_file().key, key.open_file("other").store, {}};
  };
  hbs::opened_key halves = mixed();
  CHECK(hbs::split_key_file(halves, key.folder / "part", 4).error().code == status::wrong_store);
  CHECK(stored_key::signer_type::open(mixed()).error().code == status::wrong_store);
  using cache = hbs::tree_cache<stored_key::scheme>;
  blob storage(cache::size());
  hbs::signer<stored_key::scheme, hbs::key_file, hbs::cached<>, hbs::small_profile> signer(
      std::move(halves.key), std::move(halves.store), cache(storage));
  blob signature(stored_key::scheme::signature_size);
  CHECK(signer.sign({}, signature).error() == status::wrong_store);
  CHECK(key.open_file("other").store.range().next == 0);
}

TEST_CASE("a file signer that was moved from is empty") {
  const stored_key key;
  auto first = key.open();
  const auto second = std::move(first);
  CHECK(first.remaining() == 0);
  CHECK(first.params() == hbs::parameters{});
  CHECK(first.public_key().raw().empty());
  CHECK(first.sign({}).error().code == status::signer_dead);
  CHECK(second.remaining() == 1024);
}

TEST_CASE("a feed may ask its signer what remains and may not sign") {
  const stored_key key;
  auto signer = key.open();
  CHECK(signer.sign_pieces([&](hbs::message_sink /*sink*/) {
    CHECK(signer.remaining() == 1024);
    CHECK(signer.sign({}).error().code == status::signer_busy);
    // The child inherits a mutex that is held.
    const ::pid_t child = ::fork();
    if (child == 0) ::_exit(signer.remaining() == 0 ? 0 : 1);
    int ending = -1;
    return ::waitpid(child, &ending, 0) == child && ending == 0;
  }));
  CHECK_THROWS(signer.sign_pieces(
      [](hbs::message_sink /*sink*/) -> bool { throw std::runtime_error("gone"); }));
  CHECK(signer.remaining() == 1022);
  CHECK(signer.sign({})->index == 2);
}

TEST_CASE("a key file that is missing is reported as missing") {
  const stored_key key;
  for (const hbs::host_error& error :
       {hbs::key_file::open(key.folder / "none", key.options).error(),
        hbs::read_key_header(key.folder / "none").error()})
    CHECK((error.message.starts_with("cannot open") &&
           error.message.find("No such file") != std::string::npos));
}

TEST_CASE("a cache that is cut short during a signature is rebuilt") {
  stored_key key;
  auto signer = key.open();
  const auto made = signer.sign_pieces([&](hbs::message_sink /*sink*/) {
    std::filesystem::resize_file(key.folder / "key.cache", 0);
    return true;
  });
  REQUIRE(made);
  CHECK(plain::verify_hss(key.public_key, {}, made->bytes));
  CHECK(key.warned(hbs::warning_kind::cache_rebuilt));
}

TEST_CASE("a task that throws reaches the caller after every thread has ended") {
  std::atomic<unsigned> running{0};
  const auto task = [&](unsigned /*number*/) {
    ++running;
    ::usleep(20000);
    --running;
    throw std::runtime_error("gone");
  };
  CHECK_THROWS_AS(hbs::worker_threads(4)(64, task), std::runtime_error);
  CHECK(running == 0);
}

}  // namespace test::host_misuse_test
// NOLINTEND(bugprone-use-after-move)
