// Key files under a passphrase.

#include <numeric>

#include "hbs/passphrase.hpp"
#include "support/stored_key.hpp"

namespace test::encryption_test {
namespace {

using hbs::status;
constexpr std::size_t spare = 3 * 4096;

auto cipher(const char* passphrase) {
  return std::make_shared<hbs::passphrase_cipher>(passphrase, hbs::passphrase_costs{1, 8});
}

bool counting(hbs::byte_span out) {
  std::iota(out.begin(), out.end(), std::uint8_t{101});
  return true;
}

bool shows_the_secret(const scratch& folder) {
  blob secret(12);
  counting(secret);
  for (const auto& file : std::filesystem::directory_iterator(folder / "")) {
    const blob contents = folder.read(file.path().filename());
    if (!std::ranges::search(contents, secret).empty()) return true;
  }
  return false;
}

/// Has the key `sealed`, under the passphrase "right".
struct encrypted_key : stored_key {
  encrypted_key() {
    options.cipher = cipher("right");
    const auto made = create("sealed", [](hbs::byte_span out) { return counting(out); });
    REQUIRE(made);
    public_key = to_blob(made->raw());
  }

  /// Changes both headers, and mends their checksums as docs/reference/formats.md says.
  void forge(std::size_t at, view with) const {
    blob file = folder.read("sealed");
    std::ranges::copy(with, file.begin() + static_cast<std::ptrdiff_t>(at));
    const view header = view(file).first(4096);
    std::ranges::copy(plain::hash("SHA256", 32, to_blob(header.first(4040)) + header.last(24)),
                      file.begin() + 4040);
    std::ranges::copy(header, file.begin() + spare);
    folder.write("sealed", file);
  }
};

}  // namespace

TEST_CASE("an encrypted key signs with its passphrase alone, and a refusal spends nothing") {
  encrypted_key key;
  CHECK_FALSE(shows_the_secret(key.folder));
  const blob before = key.folder.read("sealed");
  key.options.cipher = nullptr;
  CHECK(key.refusal("sealed") == status::passphrase_needed);
  key.options.cipher = cipher("");
  CHECK(key.refusal("sealed") == status::passphrase_needed);
  key.options.cipher = cipher("wrong");
  CHECK(key.refusal("sealed") == status::wrong_passphrase);
  CHECK((key.folder.read("sealed") == before));

  auto state = hbs::key_file::open_state(key.folder / "sealed", key.options);
  REQUIRE(state);
  CHECK(state->header().is_encrypted);
  CHECK((to_blob(state->header().public_key.raw()) == key.public_key));
  CHECK(state->advance(5));
  const auto unlocked = hbs::key_file::unlock(*std::move(state), cipher("right"));
  CHECK(unlocked);
  key.options.cipher = cipher("right");
  CHECK(key.sign("sealed") == 5);
}

TEST_CASE("libsodium alone decrypts a key as the page on formats describes it") {
  const encrypted_key key;
  const blob file = key.folder.read("sealed");
  REQUIRE(file.size() == 4 * 4096);
  CHECK(number_at(file, 8) == 2);
  CHECK(file[319] == 1);
  blob stretched(32);
  REQUIRE(::crypto_pwhash(stretched.data(), 32, "right", 5, &file[328], number_at(file, 320),
                          static_cast<std::size_t>(1024 * number_at(file, 324)),
                          crypto_pwhash_ALG_ARGON2ID13) == 0);
  blob seed(192);
  REQUIRE(::crypto_aead_xchacha20poly1305_ietf_decrypt(seed.data(), nullptr, nullptr, &file[368],
                                                       208, &file[12], 307, &file[344],
                                                       stretched.data()) == 0);
  blob expected(192);
  counting(std::span(expected).first(40));
  CHECK((seed == expected));
}

TEST_CASE("damage to an encrypted key is never called a wrong passphrase") {
  encrypted_key key;
  const blob good = key.folder.read("sealed");
  for (std::size_t at = 0; at < 4096; at += at < 620 || at >= 4030 ? 1 : 97) {
    INFO(at);
    key.folder.write("sealed", flipped(flipped(good, at), spare + at));
    const status both = hbs::key_file::open(key.folder / "sealed", key.options).error().code;
    const status in_preamble = at < 8 ? status::not_a_key : status::unsupported_version;
    CHECK(both == (at < 12 ? in_preamble : status::key_damaged));
    key.folder.write("sealed", flipped(good, at));
    CHECK(hbs::key_file::open(key.folder / "sealed", key.options));
    CHECK(hbs::kind_of_file(key.folder / "sealed")->role == hbs::file_role::private_key);
  }
  key.folder.write("sealed", good);
  for (const std::size_t at : {std::size_t{400}, spare + 400}) {
    key.folder.write("sealed", flipped(key.folder.read("sealed"), at));
    key.warnings.clear();
    CHECK(hbs::key_file::open_state(key.folder / "sealed", key.options,
                                    hbs::key_file::access::read_only));
    CHECK(key.warned(hbs::warning_kind::state_damaged));
    key.sign("sealed");
    CHECK(key.warned(hbs::warning_kind::state_damaged));
    key.sign("sealed");
    CHECK_FALSE(key.warned(hbs::warning_kind::state_damaged));
  }
}

TEST_CASE("headers that are damaged while a key is open stop it") {
  encrypted_key key;
  auto signer = key.open("sealed");
  auto state = hbs::key_file::open_state(key.folder / "sealed", key.options);
  auto opened = key.open_file("sealed");
  key.folder.write("sealed", flipped(flipped(key.folder.read("sealed"), 400), spare + 400));
  CHECK(signer.sign({}).error().code == status::key_damaged);
  const auto unlocked = hbs::key_file::unlock(*std::move(state), cipher("right"));
  CHECK(unlocked.error().code == status::key_damaged);
  const hbs::host_error of_opened = hbs::change_passphrase(std::move(opened), *cipher("new"));
  CHECK(of_opened.code == status::key_damaged);
}

TEST_CASE("the passphrase covers a key's public fields and its stored costs are capped") {
  encrypted_key key;
  const auto counted = cipher("right");
  key.options.cipher = counted;
  SECTION("another root") {
    key.forge(255, blob{1, 2, 3});
    key.options.use_witness = false;
    CHECK(key.refusal("sealed") == status::wrong_passphrase);
  }
  SECTION("costs") {
    using costs = std::pair<std::uint32_t, std::uint32_t>;
    for (const auto& [passes, memory] :
         {costs{11, 8}, {0, 8}, {1, 7}, {1, (1U << 20U) + 1}, {~0U, ~0U}}) {
      key.forge(320, big_endian(passes, 4) + big_endian(memory, 4));
      CHECK(key.refusal("sealed") == status::bad_passphrase_costs);
    }
    CHECK(counted->stretches() == 0);
  }
}

TEST_CASE("a part of an encrypted key is encrypted and a passphrase is stretched once") {
  encrypted_key key;
  const auto counted = cipher("right");
  key.options.cipher = counted;
  auto opened = key.open_file("sealed");
  REQUIRE(hbs::split_key_file(opened, key.folder / "part", 10));
  CHECK(counted->stretches() == 1);
  CHECK_FALSE(shows_the_secret(key.folder));
  CHECK(key.sign("part") == 1014);
}

TEST_CASE("a passphrase is set and changed in place, under a signer that goes on") {
  stored_key key;
  const auto made = key.create("plain", [](hbs::byte_span out) { return counting(out); });
  key.public_key = to_blob(made->raw());
  std::filesystem::create_hard_link(key.folder / "plain", key.folder / "link");
  auto running = key.open("plain");
  auto overtaken = key.open_file("plain");
  auto locked = hbs::key_file::open_state(key.folder / "plain", key.options);
  CHECK(shows_the_secret(key.folder));
  REQUIRE_FALSE(hbs::change_passphrase(key.open_file("plain"), *cipher("one")));
  CHECK_FALSE(shows_the_secret(key.folder));
  CHECK(running.sign({})->index == 0);
  CHECK(key.refusal("link") == status::passphrase_needed);
  const hbs::host_error of_overtaken =
      hbs::change_passphrase(std::move(overtaken), *cipher("late"));
  CHECK(of_overtaken.code == status::key_replaced);
  const auto unlocked = hbs::key_file::unlock(*std::move(locked), nullptr);
  CHECK(unlocked.error().code == status::key_replaced);

  key.options.cipher = cipher("one");
  REQUIRE_FALSE(hbs::change_passphrase(key.open_file("link"), *cipher("two")));
  CHECK(key.refusal("plain") == status::wrong_passphrase);
  key.options.cipher = cipher("two");
  CHECK(key.sign("plain") == 1);

  auto mixed = key.open_file("plain");
  mixed.key = key.open_file("key").key;
  const hbs::host_error of_mixed = hbs::change_passphrase(std::move(mixed), *cipher("three"));
  CHECK(of_mixed.code == status::wrong_store);
}

TEST_CASE("a key that cannot be encrypted is neither made nor changed") {
  stored_key key;
  const blob before = key.folder.read("key");
  const hbs::host_error of_empty = hbs::change_passphrase(key.open_file(), *cipher(""));
  CHECK(of_empty.code == status::passphrase_needed);
  auto emptied = key.open_file();
  const hbs::private_key taken = std::move(emptied.key);
  const hbs::host_error of_emptied = hbs::change_passphrase(std::move(emptied), *cipher("new"));
  CHECK(of_emptied.code == status::moved_from);
  CHECK((key.folder.read("key") == before));

  key.options.cipher = cipher("");
  CHECK(key.create("sealed").error().code == status::passphrase_needed);
  // A key is sealed before its tree is built, and again once its root is known.
  struct seals_once final : hbs::key_cipher {
    hbs::host_error seal(hbs::sealed_seed& /*seed*/, view /*context*/) override {
      return seals++ == 0 ? hbs::host_error{} : hbs::host_error{status::out_of_memory, "none"};
    }
    hbs::host_error open(hbs::sealed_seed& /*seed*/, view /*context*/) override { return {}; }
    int seals = 0;
  };
  key.options.cipher = std::make_shared<seals_once>();
  CHECK(key.create("sealed").error().code == status::out_of_memory);
  CHECK_FALSE(key.folder.has("sealed"));
}

TEST_CASE("a key that a failed commit has stopped is not unlocked") {
  encrypted_key key;
  key.folder.write("copy", key.folder.read("sealed"));
  auto state = hbs::key_file::open_state(key.folder / "copy", key.options);
  CHECK(key.sign("sealed") == 0);
  CHECK(state->commit(1).error() == status::stale_copy);
  const auto unlocked = hbs::key_file::unlock(*std::move(state), cipher("right"));
  CHECK(unlocked.error().code == status::signer_dead);
}

TEST_CASE("a header that a power cut tore between two sectors still opens") {
  stored_key key;
  const blob old = key.folder.read("key");
  REQUIRE_FALSE(hbs::change_passphrase(key.open_file(), *cipher("new")));
  const blob changed = key.folder.read("key");
  key.options.cipher = cipher("new");
  for (unsigned sectors = 0; sectors < 256; ++sectors) {
    blob torn = changed;
    for (std::size_t at = 0; at < 4096; ++at) {
      if ((sectors >> (at / 512) & 1U) != 0) torn[at] = old[at];
    }
    key.folder.write("key", torn);
    INFO(sectors);
    CHECK(hbs::key_file::open(key.folder / "key", key.options));
  }
}

TEST_CASE("an unfinished key is encrypted too, and resumes only with its passphrase") {
  using tall = hbs::lms_sha256_m24_h15_w1;
  const scratch folder;
  hbs::key_options options{.use_witness = false, .on_warning = nullptr};
  const auto make = [&](const char* name, std::shared_ptr<hbs::key_cipher> with,
                        std::uint64_t stop) {
    options.cipher = std::move(with);
    const auto progress = [&](std::uint64_t done, std::uint64_t /*total*/) { return done < stop; };
    return hbs::create_key_file(folder / name, tall::params, options, {progress},
                                [](hbs::byte_span out) { return counting(out); });
  };
  REQUIRE(make("key", cipher("right"), 9000).error().code == status::cancelled);
  REQUIRE(folder.has("key.partial"));
  CHECK_FALSE(shows_the_secret(folder));
  const blob partial = folder.read("key.partial");
  CHECK(make("key", nullptr, ~0U).error().message.find("give its passphrase") != std::string::npos);
  CHECK(make("key", cipher("wrong"), ~0U).error().code == status::wrong_passphrase);
  CHECK((folder.read("key.partial") == partial));
  const auto counted = cipher("right");
  const auto resumed = make("key", counted, ~0U);
  REQUIRE(resumed);
  CHECK(counted->stretches() == 1);
  CHECK_FALSE(folder.has("key.partial"));
  CHECK_FALSE(shows_the_secret(folder));
  CHECK(hbs::key_file::open(folder / "key", options));

  REQUIRE(make("plain", nullptr, 9000).error().code == status::cancelled);
  CHECK(make("plain", cipher("late"), ~0U).error().message.find("in the clear") !=
        std::string::npos);
  CHECK((*make("plain", nullptr, ~0U) == *resumed));
}

}  // namespace test::encryption_test
