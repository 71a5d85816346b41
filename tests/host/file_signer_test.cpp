#include <sys/wait.h>

#include <algorithm>
#include <set>
#include <thread>

#include "hbs/experimental.hpp"
#include "support/stored_key.hpp"

namespace test::file_signer_test {
namespace {

using hbs::status;
using hbs::warning_kind;
using signer_type = stored_key::signer_type;
constexpr std::size_t block = 4096;

}  // namespace

TEST_CASE("a key file has the layout of the format's specification") {
  stored_key key;
  CHECK(key.sign() == 0);
  const blob file = key.folder.read("key");
  REQUIRE(file.size() == 3 * block);
  const view body = view(file).first(319);
  CHECK(to_blob(body.first(23)) == from_hex("8948424b0d0a1a0a"
                                            "00000001"
                                            "020002"
                                            "01180501"
                                            "01180501"));
  CHECK(to_blob(body.subspan(63 + 24, 16)) + body.subspan(255, 24) ==
        to_blob(view(key.public_key).last(40)));
  CHECK(to_blob(view(file).subspan(319, 32)) == plain::hash("SHA256", 32, body));
  CHECK((to_blob(view(file).first(block).subspan(351)) ==
         blob(block - 351 - 8) + big_endian(1024, 8)));

  const blob range = big_endian(1, 8) + big_endian(1024, 8);
  blob copy =
      range +
      plain::hash("SHA256", 32,
                  plain::hash("SHA256", 32, text("hbs range") + view(file).first(block)) + range);
  copy.resize(block);
  CHECK((to_blob(view(file).subspan(block)) == copy + copy));
  CHECK(std::filesystem::status(key.folder / "key").permissions() ==
        (std::filesystem::perms::owner_read | std::filesystem::perms::owner_write));
}

TEST_CASE("making a key never overwrites and a failure leaves nothing") {
  stored_key key;
  const blob before = key.folder.read("key");
  CHECK(key.create("key").error().code == status::already_exists);
  CHECK(key.create("other", [](hbs::byte_span) { return false; }).error().code ==
        status::random_failed);
  CHECK(key.create("no/such/folder").error().code == status::io_failed);
  CHECK(key.folder.count() == 2);

  const auto name_taken_meanwhile = [&](hbs::byte_span out) {
    key.folder.write("late", text("someone else's"));
    return hbs::os_random(out);
  };
  CHECK(key.create("late", name_taken_meanwhile).error().code == status::already_exists);
  CHECK(key.folder.read("late") == text("someone else's"));
  CHECK((key.folder.read("key") == before));
}

TEST_CASE("handles and links and threads share one count") {
  stored_key key;
  key.options.on_warning = {};
  std::filesystem::create_symlink("key", key.folder / "soft");
  std::filesystem::create_hard_link(key.folder / "key", key.folder / "hard");
  std::array signers{key.open(), key.open("soft"), key.open("hard")};
  std::array<std::vector<hbs::file_signature>, 6> made;
  std::vector<std::thread> threads;
  threads.reserve(made.size());
  for (std::size_t i = 0; i < made.size(); ++i) {
    threads.emplace_back([&, i] {
      for (int round = 0; round < 12; ++round) {
        if (const auto one = signers[i % 3].sign({}, {.reserve = 1 + i % 3}))
          made[i].push_back(*one);
      }
    });
  }
  for (std::thread& thread : threads) thread.join();
  std::set<std::uint64_t> indexes;
  for (const auto& list : made) {
    for (const hbs::file_signature& one : list) {
      CHECK(plain::verify_hss(key.public_key, {}, one.bytes));
      indexes.insert(one.index);
    }
  }
  CHECK(indexes.size() == 72);
  CHECK(!key.folder.has("soft.cache"));
}

TEST_CASE("a message that is hashed ahead is read again only if it gets another index") {
  const stored_key key;
  const stored_key another;
  signer_type signer = key.open();
  unsigned readings = 0;
  const auto feed = [&](hbs::message_sink sink) {
    ++readings;
    sink(text("release"));
    return true;
  };
  const auto readings_to_sign = [&](const hbs::hashed_message& ahead, std::uint64_t index) {
    readings = 0;
    const auto made = signer.sign_hashed(ahead, feed);
    REQUIRE(made);
    CHECK(made->index == index);
    CHECK(plain::verify_hss(key.public_key, text("release"), made->bytes));
    return readings;
  };
  constexpr unsigned when_foreseen = hbs::detail::may_hash_ahead ? 0 : 1;
  const std::array ahead{signer.hash_ahead(0, feed), signer.hash_ahead(1, feed),
                         signer.hash_ahead(2, feed)};
  CHECK(signer.remaining() == 1024);
  CHECK(readings_to_sign(ahead[0], 0) == when_foreseen);
  CHECK(readings_to_sign(ahead[1], 1) == when_foreseen);
  REQUIRE(key.open().sign({}));
  CHECK(readings_to_sign(ahead[2], 3) == 1);
  CHECK(readings_to_sign(ahead[0], 4) == 1);
  CHECK(readings_to_sign(another.open().hash_ahead(5, feed), 5) == 1);
  CHECK(readings_to_sign(signer.hash_ahead(0, [](hbs::message_sink) { return false; }), 6) == 1);
  CHECK(readings_to_sign(signer.hash_ahead(~std::uint64_t{0}, feed), 7) == 1);
  CHECK(readings_to_sign(signer.hash_ahead(0, {}), 8) == 1);
  CHECK(signer.sign_hashed({}, {}).error().code == status::message_unreadable);
  CHECK(readings_to_sign(signer.hash_ahead(0, feed), 9) == when_foreseen);
}

TEST_CASE("indexes that are reserved in advance are kept from other signers") {
  stored_key key;
  signer_type signer = key.open();
  REQUIRE_FALSE(signer.reserve({.reserve = 10}));
  REQUIRE_FALSE(signer.reserve({.reserve = 10}));
  CHECK(key.sign() == 10);
  CHECK(signer.sign({})->index == 0);

  signer_type refused = key.open();
  const blob before = key.folder.read("key");
  CHECK(key.sign() == 11);
  key.folder.write("key", before);
  CHECK(refused.reserve({}).code == status::stale_copy);
  CHECK(refused.reserve({}).code == status::signer_dead);
}

TEST_CASE("a forked child cannot use its parent's reservation") {
  stored_key key;
  signer_type signer = key.open();
  auto bare = hbs::key_file::open(key.folder / "key", key.options);
  REQUIRE(signer.sign({}, {.reserve = 10}));
  const ::pid_t child = ::fork();
  if (child == 0) {
    const bool refused =
        signer.sign({}).error().code == status::forked && bare->store.owns() == status::forked;
    ::_exit(refused ? 0 : 1);
  }
  int outcome = -1;
  REQUIRE(::waitpid(child, &outcome, 0) == child);
  CHECK(outcome == 0);
  CHECK(signer.sign({})->index == 1);
}

TEST_CASE("one damaged copy of the state is repaired and two are refused") {
  stored_key key;
  std::uint64_t next = 0;
  for (const std::size_t at :
       {block + 7, block + 20, 2 * block - 1, 2 * block + 7, 3 * block - 1}) {
    key.folder.write("key", flipped(key.folder.read("key"), at));
    CHECK(key.sign() == next++);
    CHECK(key.warned(warning_kind::state_damaged));
  }
  key.sign();
  CHECK(key.warnings.empty());
  const blob good = key.folder.read("key");
  for (const blob& damaged :
       {flipped(flipped(good, block), 2 * block), flipped(good, 0), flipped(good, 100),
        to_blob(view(good).first(block)), to_blob(view(good).first(50))}) {
    key.folder.write("key", damaged);
    CHECK(key.refusal() == status::key_damaged);
  }
  key.folder.write("key", flipped(good, 11));
  CHECK(key.refusal() == status::unsupported_version);
  key.folder.write("key", text("not a key"));
  CHECK(key.refusal() == status::not_a_key);
}

TEST_CASE("an open signer refuses a file that was rolled back or replaced") {
  stored_key key;
  const blob old = key.folder.read("key");
  signer_type signer = key.open();
  REQUIRE(signer.sign({}));
  SECTION("rolled back") {
    key.folder.write("key", old);
    CHECK(signer.sign({}).error().code == status::rolled_back);
  }
  SECTION("replaced") {
    key.folder.write("copy", key.folder.read("key"));
    std::filesystem::rename(key.folder / "copy", key.folder / "key");
    CHECK(signer.sign({}).error().code == status::key_replaced);
  }
  CHECK(signer.sign({}).error().code == status::signer_dead);
}

TEST_CASE("a lost or damaged or foreign cache is reported and rebuilt") {
  stored_key key;
  REQUIRE(key.create("other"));
  key.sign();
  CHECK(key.warnings.empty());
  const std::size_t size = key.folder.read("key.cache").size();
  SECTION("lost") { std::filesystem::remove(key.folder / "key.cache"); }
  SECTION("cut short") { std::filesystem::resize_file(key.folder / "key.cache", size / 2); }
  SECTION("noise") { key.folder.write("key.cache", seeded().bytes(size)); }
  SECTION("another key's") { key.folder.write("key.cache", key.folder.read("other.cache")); }
  CHECK(key.sign() == 1);
  CHECK(key.warned(warning_kind::cache_rebuilt));
  key.sign();
  CHECK(key.warnings.empty());
}

TEST_CASE("a key under the cache's name is left alone") {
  stored_key key;
  std::filesystem::remove(key.folder / "key.cache");
  REQUIRE(key.create("key.cache"));
  const blob other = key.folder.read("key.cache");
  key.sign();
  CHECK(key.warned(warning_kind::cache_not_kept));
  CHECK(key.warned(warning_kind::cache_rebuilt));
  std::filesystem::remove(key.folder / "key");
  CHECK(key.create("key").error().code == status::already_exists);
  CHECK((key.folder.read("key.cache") == other));
}

TEST_CASE("cancelling the rebuild of a lost cache costs no index") {
  stored_key key;
  std::filesystem::remove(key.folder / "key.cache");
  const auto stop = [](std::uint64_t /*done*/, std::uint64_t /*total*/) { return false; };
  CHECK(key.open().sign({}, {.reserve = 9, .build = {stop}}).error().code == status::cancelled);
  CHECK(key.sign() == 0);
}

TEST_CASE("opening a key and signing costs at most one small subtree at any index") {
  using hash = hbs::experimental::counting<hbs::sha256>;
  using tall = hbs::basic_lms<hash, 16, 12, 2>;
  const stored_key place;
  const std::string path = place.folder / "tall";
  REQUIRE(hbs::create_key_file<tall>(path, tall::params, place.options));
  const std::uint64_t calls_for_a_leaf = hash::counts.calls / 4096;
  for (const std::uint64_t index : {0U, 1U, 31U, 32U, 2048U, 4095U}) {
    REQUIRE(place.open_file("tall").store.advance(index));
    hash::counts = {};
    REQUIRE(hbs::file_signer<tall>::open(path, place.options)->sign({}));
    CHECK(hash::counts.calls < (index % 32 == 0 || index == 4095 ? 34 : 2) * calls_for_a_leaf);
  }
}

TEST_CASE("a key file signs with a nonce") {
  const stored_key key;
  hbs::search_nonce nonce;
  const auto made = key.open().sign_with_nonce(text("image"), nonce, {.tries = 50});
  REQUIRE(made);
  CHECK(plain::verify_hss(key.public_key, text("image") + nonce, made->bytes));
}

TEST_CASE("a cancelled key generation resumes and gives the same bytes") {
  using tall = hbs::basic_lms<hbs::sha256, 16, 14, 1>;
  stored_key place;
  place.options.use_witness = false;
  std::vector<std::uint64_t> reports;
  const auto make = [&](const char* name, std::uint64_t seed, std::uint64_t stop_at) {
    const auto random = [&](hbs::byte_span out) {
      std::ranges::copy(seeded(seed).bytes(out.size()), out.begin());
      return true;
    };
    const auto progress = [&](std::uint64_t done, std::uint64_t /*total*/) {
      return reports.emplace_back(done) != stop_at;
    };
    return hbs::create_key_file<tall>(place.folder / name, tall::params, place.options, {progress},
                                      random)
        .error()
        .code;
  };
  REQUIRE(make("whole", 1, 0) == status::ok);
  reports.clear();
  REQUIRE(make("cut", 1, 4096) == status::cancelled);
  CHECK(!place.folder.has("cut"));
  const blob partial = place.folder.read("cut.partial");

  SECTION("from its last stage") {
    REQUIRE(make("cut", 2, 16384) == status::cancelled);
    REQUIRE(make("cut", 3, 0) == status::ok);
    CHECK(reports == std::vector<std::uint64_t>{4096, 8192, 12288, 16384});
    CHECK(place.warned(warning_kind::resumed));
    CHECK(!place.folder.has("cut.partial"));
    CHECK((place.folder.read("cut") == place.folder.read("whole")));
    CHECK((place.folder.read("cut.cache") == place.folder.read("whole.cache")));
  }
  SECTION("or starts again if its cache is lost") {
    std::filesystem::remove(place.folder / "cut.cache");
    REQUIRE(make("cut", 2, 0) == status::ok);
    CHECK((place.folder.read("cut") != place.folder.read("whole")));
    CHECK(place.warned(warning_kind::not_resumed));
  }
  SECTION("but not from a file that is damaged or that others have") {
    place.folder.write("cut.partial", flipped(partial, 400));
    CHECK(make("cut", 2, 0) == status::already_exists);
    place.folder.write("cut.partial", partial);
    std::filesystem::permissions(place.folder / "cut.partial", std::filesystem::perms(0644));
    CHECK(make("cut", 2, 0) == status::already_exists);
    std::filesystem::permissions(place.folder / "cut.partial", std::filesystem::perms(0600));
    std::filesystem::create_hard_link(place.folder / "cut.partial", place.folder / "twin.partial");
    CHECK(make("cut", 2, 0) == status::already_exists);
  }
}

TEST_CASE("a cache holds no part of the seed") {
  stored_key key;
  CHECK(key.sign() == 0);
  const blob file = key.folder.read("key");
  const blob cache = key.folder.read("key.cache");
  CHECK(std::ranges::search(cache, view(file).subspan(63, 8)).empty());
}

}  // namespace test::file_signer_test
