// Objects that were moved from, that belong to another key, or that are empty.

#include <utility>

#include "support/named_key.hpp"
#include "support/simulated_flash.hpp"

// NOLINTBEGIN(bugprone-use-after-move): that is the test
namespace test::misuse_test {
namespace {

using hbs::status;
using scheme = hbs::lms_sha256_m32_h5_w2;
using profile = hbs::small_profile;
using key_type = named_key<scheme, hbs::cached<>, profile>;
using flash_type = simulated_flash<384, 16>;

/// A user's store that knows its key.
struct owned_store : hbs::volatile_store {
  owned_store(const hbs::public_key& key) : volatile_store({0, 32}), owner(key) {}
  [[nodiscard]] bool belongs_to(const hbs::private_key& key) const {
    return key.public_key() == owner;
  }

  hbs::public_key owner;
};

struct zero_counter {
  static hbs::result<std::uint64_t> read() { return std::uint64_t{0}; }
  static bool raise_to(std::uint64_t /*value*/) { return true; }
};

}  // namespace

TEST_CASE("a foreign key that was moved from is not imported") {
  blob storage(key_type::cache_type::size());
  const auto import = [&](const hbs::foreign_key& key) {
    return hbs::import_key<profile>(key, key_type::cache_type(storage)).error();
  };
  auto first = *hbs::foreign_key::from_seed(scheme::params, seeded().bytes(48), 0);
  hbs::foreign_key second = std::move(first);
  CHECK(import(first) == status::moved_from);
  CHECK(import(second) == status::ok);
  first = std::move(second);
  CHECK(import(first) == status::ok);
  CHECK(import(second) == status::moved_from);
}

TEST_CASE("a private key that was moved from has no public key and gets no indexes") {
  key_type made;
  hbs::private_key key = *hbs::read_private_key(made.stored);
  const hbs::private_key kept = std::move(key);
  CHECK(key.public_key().raw().empty());
  flash_type flash;
  CHECK(hbs::flash_store<flash_type>::provision(flash, key, {0, 1}) == status::moved_from);
  CHECK(hbs::flash_store<flash_type>::open(flash, key).error() == status::moved_from);
  hbs::signer<scheme, hbs::volatile_store, hbs::cached<>, profile> signer(
      std::move(key), hbs::volatile_store({0, 32}), key_type::cache_type(made.storage));
  blob signature(scheme::signature_size);
  CHECK(signer.sign({}, signature).error() == status::moved_from);
}

TEST_CASE("a store that knows its key is refused for another") {
  key_type key;
  blob storage = key.storage;
  const auto own = hbs::read_private_key(key.stored);
  const auto other = hbs::key_from_seed<profile>(scheme::params, key_type::cache_type(storage),
                                                 seeded(2).bytes(48));
  zero_counter counter;
  for (const hbs::private_key* owner : {&*own, &*other}) {
    const status expected = owner == &*own ? status::ok : status::wrong_store;
    flash_type flash;
    REQUIRE(hbs::flash_store<flash_type>::provision(flash, *owner, {0, 32}) == status::ok);
    const auto in_flash = [&] { return *hbs::flash_store<flash_type>::open(flash, *owner); };
    CHECK(sign_with(key.open_on(in_flash()), {}).status == expected);
    CHECK(sign_with(key.open_on(hbs::witnessed_store(in_flash(), counter)), {}).status == expected);
    CHECK(sign_with(key.open_on(owned_store(owner->public_key())), {}).status == expected);
    CHECK(in_flash().range().next == (expected == status::ok ? 2U : 0U));
  }
}

TEST_CASE("an empty callback is an error and costs no index") {
  key_type key;
  CHECK(hbs::generate_key<profile>(key_type::cache_type(key.storage), {}).error() ==
        status::random_failed);
  auto signer = key.open();
  blob signature(scheme::signature_size);
  CHECK(signer.sign_pieces({}, signature).error() == status::message_unreadable);
  CHECK(signer.sign_searching(hbs::message_feed(), signature, {}).error() ==
        status::message_unreadable);
  bool (*no_progress)(std::uint64_t, std::uint64_t) = nullptr;
  CHECK(signer.fill_cache({no_progress}) == status::ok);
  CHECK(signer.remaining() == 32);
}

}  // namespace test::misuse_test
// NOLINTEND(bugprone-use-after-move)
