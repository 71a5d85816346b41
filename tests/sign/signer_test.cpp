#include <algorithm>

#include "support/named_key.hpp"

namespace test::signer_test {
namespace {

using hbs::status;
using level = hbs::basic_lms<watched_hash, 16, 2, 2>;
using two_levels = hbs::hss<level, level>;
using key_type = named_key<two_levels>;

/// A store whose answers a test dictates.
struct scripted_store {
  struct script {
    hbs::index_range range{0, 16};
    status commit_error = status::ok;
    status ownership = status::ok;
    unsigned commits = 0;
    std::uint64_t hashes_before_commit = 0;
  };

  [[nodiscard]] hbs::result<hbs::index_range> commit(std::uint64_t count) const {
    ++plan->commits;
    plan->hashes_before_commit = watched_hash::calls;
    if (plan->commit_error != status::ok) return plan->commit_error;
    return plan->range.take(count);
  }
  [[nodiscard]] status owns() const { return plan->ownership; }
  [[nodiscard]] hbs::index_range range() const { return plan->range; }

  script* plan;
};

bool no_randomness(hbs::byte_span /*out*/) { return false; }

bool is_blank(const blob& data) { return data == blob(data.size()); }

/// The top level's one-time signature and what it signs.
blob link_in(const blob& signature) {
  return to_blob(view(signature).first(signature.size() - level::signature_size));
}

}  // namespace

TEST_CASE("a signer and its key and store can be moved but not copied") {
  using signer = hbs::signer<two_levels, hbs::volatile_store>;
  STATIC_REQUIRE(!std::is_copy_constructible_v<signer>);
  STATIC_REQUIRE(!std::is_copy_constructible_v<hbs::private_key>);
  STATIC_REQUIRE(!std::is_copy_constructible_v<hbs::volatile_store>);
  key_type key;
  auto first = key.open();
  REQUIRE(sign_with(first, {}, {.reserve = 5}).status == status::ok);
  auto second = std::move(first);
  blob out(two_levels::signature_size);
  // NOLINTNEXTLINE(bugprone-use-after-move,clang-analyzer-cplusplus.Move): that is the test
  CHECK(first.sign({}, out).error() == status::signer_dead);
  CHECK(second.sign({}, out)->index == 1);
}

TEST_CASE("the commit comes before any hash and may cover several signatures") {
  key_type key;
  scripted_store::script plan;
  auto signer = key.open_on(scripted_store{&plan});
  watched_hash::reset();
  for (int i = 0; i < 3; ++i) REQUIRE(sign_with(signer, {}, {.reserve = 3}).status == status::ok);
  CHECK(plan.commits == 1);
  CHECK(plan.hashes_before_commit == 0);
  CHECK(signer.remaining() == 13);
}

TEST_CASE("a store that fails or misbehaves ends the signer") {
  key_type key;
  scripted_store::script plan;
  auto signer = key.open_on(scripted_store{&plan});
  REQUIRE(sign_with(signer, {}).status == status::ok);
  status expected = status::store_failed;
  SECTION("a failed commit") { plan.commit_error = status::store_failed; }
  SECTION("lost ownership") { plan.ownership = expected = status::forked; }
  SECTION("an earlier index") {
    plan.range.next = 0;
    expected = status::rolled_back;
  }
  SECTION("no index at all") {
    plan.range = {5, 5};
    expected = status::key_damaged;
  }
  SECTION("an index past the key") {
    plan.range = {16, 17};
    expected = status::key_damaged;
  }
  const outcome refused = sign_with(signer, {});
  CHECK(refused.status == expected);
  CHECK(is_blank(refused.signature));
  CHECK(plan.commits == (expected == status::forked ? 1U : 2U));
  plan = {{5, 16}};
  CHECK(sign_with(signer, {}).status == status::signer_dead);
}

TEST_CASE("ownership that is lost while the message is read releases nothing") {
  key_type key;
  scripted_store::script plan;
  blob out(two_levels::signature_size);
  const auto feed = [&](hbs::message_sink /*sink*/) {
    plan.ownership = status::forked;
    return true;
  };
  CHECK(key.open_on(scripted_store{&plan}).sign_pieces(feed, out).error() == status::forked);
  CHECK(is_blank(out));
}

TEST_CASE("bad arguments cost no index") {
  key_type key;
  auto signer = key.open();
  blob too_short(two_levels::signature_size - 1);
  CHECK(signer.sign({}, too_short).error() == status::buffer_too_small);
  CHECK(signer.remaining() == 16);

  key.storage.pop_back();
  CHECK(sign_with(key.open(), {}).status == status::buffer_too_small);

  named_key<hbs::hss<level>> other;
  other.stored = key.stored;
  CHECK(sign_with(other.open(), {}).status == status::wrong_parameters);

  const decltype(other)::cache_type cache(other.storage);
  CHECK(hbs::generate_key(cache, no_randomness).error() == status::random_failed);
  CHECK(hbs::key_from_seed(hbs::hss<level>::params, cache, blob(5)).error() ==
        status::wrong_seed_length);
}

TEST_CASE("a message in pieces has the signature of the whole") {
  key_type key;
  const blob message = seeded().bytes(1000);
  blob out(two_levels::signature_size);
  for (const std::size_t piece : {1U, 125U, 1000U}) {
    const auto feed = [&](hbs::message_sink sink) {
      for (std::size_t at = 0; at < message.size(); at += piece)
        sink(view(message).subspan(at, piece));
      return true;
    };
    REQUIRE(key.open(2).sign_pieces(feed, out));
    CHECK(out == sign_with(key.open(2), message).signature);
  }
  auto signer = key.open();
  CHECK(signer.sign_pieces([](hbs::message_sink) { return false; }, out).error() ==
        status::message_unreadable);
  CHECK(is_blank(out));
  CHECK(signer.remaining() == 15);
}

TEST_CASE("a glitch or an error in any one hash call releases nothing wrong") {
  key_type key;
  const blob fresh_cache = key.storage;
  // Index 0 finds its lower tree ready; index 8 builds one, twice.
  for (const std::uint64_t index : {0U, 8U}) {
    key.storage = fresh_cache;
    watched_hash::reset();
    const blob good = sign_with(key.open(index), {}).signature;
    const std::uint64_t calls = watched_hash::calls;
    std::uint64_t caught = 0;
    for (std::uint64_t call = 1; call <= calls; call += call < 40 ? 1 : 7) {
      for (std::uint64_t* fault : {&watched_hash::glitch_at, &watched_hash::fail_at}) {
        INFO("index " << index << ", call " << call);
        key.storage = fresh_cache;
        auto signer = key.open(index);
        watched_hash::reset();
        *fault = call;
        const outcome hit = sign_with(signer, {});
        watched_hash::reset();
        if (hit.status == status::ok) {
          REQUIRE(key.verify({}, hit.signature) == hbs::verdict::valid);
          REQUIRE(link_in(hit.signature) == link_in(good));
        } else {
          REQUIRE(is_blank(hit.signature));
          ++caught;
        }
        // The index is spent, and whatever reached the cache does no harm later.
        REQUIRE(signer.remaining() == 15 - index);
        const outcome next = sign_with(signer, {}, {.self_check = false});
        REQUIRE(link_in(next.signature) == link_in(good));
      }
    }
    CHECK(caught > calls / 14);
  }
}

TEST_CASE("a fault in any byte of a finished signature releases nothing") {
  watched_hash::reset();
  key_type key;
  REQUIRE(sign_with(key.open(0), {}).status == status::ok);
  const blob cache = key.storage;
  watched_hash::reset();
  REQUIRE(sign_with(key.open(1), {}, {.self_check = false}).status == status::ok);
  const std::uint64_t last_call = watched_hash::calls;
  blob out(two_levels::signature_size);
  for (std::uint8_t& byte : out) {
    for (const bool in_pieces : {false, true}) {
      key.storage = cache;
      auto signer = key.open(1);
      watched_hash::reset();
      watched_hash::strike_at = last_call;
      watched_hash::target = &byte;
      const auto nothing = [](hbs::message_sink /*sink*/) { return true; };
      const auto made = in_pieces ? signer.sign_pieces(nothing, out) : signer.sign({}, out);
      REQUIRE(made.error() == status::fault_detected);
      REQUIRE(is_blank(out));
      REQUIRE(signer.remaining() == 14);
    }
  }
  watched_hash::reset();
}

TEST_CASE("a glitch while the next tree grows is never signed") {
  key_type key;
  const blob good = link_in(sign_with(key.open(4), {}).signature);
  key = key_type();
  REQUIRE(sign_with(key.open(0), {}).status == status::ok);
  const blob cache = key.storage;
  watched_hash::reset();
  REQUIRE(sign_with(key.open(1), {}, {.self_check = false}).status == status::ok);
  std::uint64_t caught = 0;
  for (std::uint64_t call = watched_hash::calls; call > 11; call -= 11) {
    key.storage = cache;
    watched_hash::reset();
    watched_hash::glitch_at = call;
    static_cast<void>(sign_with(key.open(1), {}, {.self_check = false}));
    watched_hash::reset();
    const outcome crossing = sign_with(key.open(4), {}, {.self_check = false});
    caught += crossing.status == status::fault_detected ? 1 : 0;
    REQUIRE((crossing.status == status::fault_detected || link_in(crossing.signature) == good));
    REQUIRE(link_in(sign_with(key.open(5), {}).signature) == good);
  }
  CHECK(caught > 10);
}

TEST_CASE("a failing hash engine leaves no chain secret in the cache") {
  named_key<level, hbs::bds<>> key;
  blob start(16);
  const blob cache = key.storage;
  for (std::uint64_t call = 1; call < 300; ++call) {
    key.storage = cache;
    watched_hash::reset();
    watched_hash::dead_from = call;
    REQUIRE(sign_with(key.open(2), {}).status == status::hash_failed);
    for (std::uint64_t chain = 0; chain < level::params.trees[0].chains(); ++chain) {
      watched_hash::reset();
      watched_hash derive;
      derive.update(to_blob(view(key.seed).last(16)) + big_endian(2, 4) + big_endian(chain, 2) +
                    blob{0xFF} + view(key.seed).first(16));
      REQUIRE(derive.finish(start));
      REQUIRE(std::ranges::search(key.storage, start).empty());
    }
  }
}

TEST_CASE("no changed byte of a cache changes a signature") {
  const auto check = [](auto key) {
    for (std::uint64_t index = 0; index < 3; ++index)
      REQUIRE(sign_with(key.open(index), {}).status == status::ok);
    const blob cache = key.storage;
    const std::array good{sign_with(key.open(3), {}).signature,
                          sign_with(key.open(4), {}).signature};
    std::size_t reported = 0;
    for (std::size_t at = 0; at < cache.size(); ++at) {
      key.storage = flipped(cache, at);
      for (std::size_t i = 0; i < 2; ++i) {
        const outcome made = sign_with(key.open(3 + i), {}, {.self_check = false});
        REQUIRE((made.signature == good[i]));
        reported += made.rebuilt ? 1 : 0;
      }
    }
    CHECK(reported > 20);
  };
  check(named_key<two_levels, hbs::cached<>>());
  check(named_key<two_levels, hbs::bds<>>());
}

TEST_CASE("a signer that remembers its last path believes no changed cache") {
  watched_hash::reset();
  named_key<hbs::basic_lms<watched_hash, 16, 3, 2>> key;
  const blob cache = key.storage;
  std::size_t rebuilt = 0;
  for (std::uint64_t index = 1; index < 8; ++index) {
    const blob good = sign_with(key.open(index), {}).signature;
    for (std::size_t at = 0; at < cache.size(); at += 16) {
      auto signer = key.open(index - 1);
      REQUIRE(!sign_with(signer, {}).rebuilt);
      std::ranges::copy(flipped(cache, at), key.storage.begin());
      const outcome made = sign_with(signer, {}, {.self_check = false});
      REQUIRE((made.signature == good));
      rebuilt += made.rebuilt ? 1 : 0;
      key.storage = cache;
    }
  }
  // The leaf and the three nodes of its path.
  CHECK(rebuilt == 7 * 4);
}

TEST_CASE("no changed byte of a stored key is accepted") {
  const key_type key;
  CHECK(hbs::read_private_key(key.stored)->params() == two_levels::params);
  for (std::size_t at = 0; at < key.stored.size(); ++at) {
    status expected = at < 12 ? status::unsupported_version : status::key_damaged;
    if (at < 8) expected = status::not_a_key;
    CHECK(hbs::read_private_key(flipped(to_blob(key.stored), at)).error() == expected);
  }
}

}  // namespace test::signer_test
