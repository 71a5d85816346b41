// Lanes hold a secret as scattered words, so the dead stack is searched for each word.

#include <algorithm>
#include <array>
#include <cstring>
#include <memory>
#include <stdexcept>
#include <string>
#include <thread>
#include <unordered_set>

#include "hbs/hash/backend.hpp"
#include "support/any_key.hpp"
#include "support/backends.hpp"
#include "support/catch.hpp"
#include "support/dead_stack.hpp"
#include "support/named_key.hpp"
#include "support/plain.hpp"

namespace test::residue_test {
namespace {

constexpr std::size_t depth = 128 * 1024;

/// The seed, and the start of each chain of one leaf that its signature does not show.
std::vector<blob> secrets_of(const std::string& alias, view seed, std::uint32_t leaf, view shown) {
  const bool is_lms = alias.starts_with("lms");
  const hbs::tree_shape tree = set_named(alias).trees[0];
  const std::string algorithm =
      is_lms ? plain::lms_named(alias).algorithm : plain::xmss_named(alias).algorithm;
  const view secret = seed.first(tree.n);
  std::vector<blob> all{to_blob(seed.first(is_lms ? tree.n : 2U * tree.n))};
  for (unsigned chain = 0; chain < tree.chains(); ++chain) {
    const blob input = is_lms
                           ? to_blob(seed.last(16)) + big_endian(leaf, 4) + big_endian(chain, 2) +
                                 blob{0xFF} + secret
                           : big_endian(4, tree.n == 24 ? 4 : tree.n) + secret + seed.last(tree.n) +
                                 big_endian(leaf, 20) + big_endian(chain, 4) + blob(8);
    const blob start = plain::hash(algorithm, tree.n, input);
    if (std::ranges::search(shown, start).empty()) all.push_back(start);
  }
  return all;
}

/// Counts secrets of which two words or more are there, in either byte order: one may be chance.
std::size_t count_found(const std::vector<blob>& secrets, const blob& dead) {
  std::unordered_set<std::uint64_t> words;
  for (std::size_t at = 0; at + 4 <= dead.size(); ++at) {
    const auto word = static_cast<std::uint32_t>(number_at(dead, at));
    if (word != 0) words.insert({word, __builtin_bswap32(word)});
  }
  return static_cast<std::size_t>(std::ranges::count_if(secrets, [&](const blob& secret) {
    std::size_t found = 0;
    for (std::size_t at = 0; at < secret.size(); at += 4)
      found += words.count(number_at(secret, at));
    return found >= 2;
  }));
}

[[gnu::noinline]] void leave_behind(view secret) {
  std::array<std::uint8_t, 4096> frame;
  std::ranges::copy(secret, frame.begin());
  __asm__ volatile("" : : "r"(frame.data()) : "memory");
}

/// SHA-256 by a driver that throws at one of its calls.
struct throwing_hash : watched_hash {
  static inline std::uint64_t throw_at = 0;

  // NOLINTNEXTLINE(bugprone-derived-method-shadowing-base-method): that is the point
  bool finish(hbs::byte_span out) {
    if (calls + 1 == throw_at) throw std::runtime_error("the device is gone");
    return watched_hash::finish(out);
  }
};

}  // namespace

TEST_CASE("an exception during a signature leaves nothing in its buffer or on the stack") {
  const std::string alias = "lms_sha256_m32_h5_w2";
  named_key<hbs::lms_sha256_m32_h5_w2::with_hash<throwing_hash>, hbs::cached<>, hbs::small_profile>
      key;
  const std::vector<blob> secrets = secrets_of(alias, key.seed, 0, {});
  blob dead(depth);
  blob signature(signature_size(set_named(alias)));
  const auto fail = [](hbs::message_sink /*sink*/) -> bool { throw std::runtime_error("gone"); };
  // The dynamic linker puts registers on the stack when it first finds a function of the unwinder.
  CHECK_THROWS(key.open().sign_pieces(fail, signature));
  const auto is_left_clean = [&](const auto& sign) {
    auto signer = key.open();
    take_dead_stack<depth>(dead.data());
    bool thrown = false;
    try {
      static_cast<void>(sign(signer));
    } catch (const std::runtime_error&) {
      thrown = true;
    }
    take_dead_stack<depth>(dead.data());
    CHECK((thrown && signer.remaining() == 31));
    CHECK(count_found(secrets, dead) == 0);
    CHECK((signature == blob(signature.size())));
  };
  is_left_clean([&](auto& signer) { return signer.sign_pieces(fail, signature); });
  for (std::uint64_t call = 1; call < 200; call += 9) {
    throwing_hash::throw_at = watched_hash::calls + call;
    is_left_clean([&](auto& signer) { return signer.sign({}, signature); });
  }
  throwing_hash::throw_at = 0;
}

TEST_CASE("making a key and signing leave no secret on the stack on any backend") {
  blob dead(depth);
  const blob control = seeded().bytes(32);
  leave_behind(control);
  take_dead_stack<depth>(dead.data());
  REQUIRE(count_found({control}, dead) == 1);

  on_each_backend([&] {
    for (const std::string alias :
         {"lms_sha256_m32_h5_w2", "lms_sha256_m24_h5_w1", "lms_sha256_m32_h5_w8",
          "lms_shake_m24_h5_w2", "xmssmt_sha2_20_4_256", "xmssmt_sha2_20_4_192",
          "xmssmt_sha2_20_4_512", "xmssmt_shake256_20_4_256"}) {
      INFO(alias);
      const blob seed = seeded(2).bytes(seed_size(set_named(alias)));
      const std::vector<blob> last_leaf = secrets_of(alias, seed, 31, {});
      take_dead_stack<depth>(dead.data());
      any_key key(set_named(alias), seed, {.confirm_roots = false});
      take_dead_stack<depth>(dead.data());
      CHECK(count_found(last_leaf, dead) == 0);
      const blob signature = key.sign(3, {}, false);
      take_dead_stack<depth>(dead.data());
      CHECK(count_found(secrets_of(alias, seed, 3, signature), dead) == 0);
    }
  });
}

TEST_CASE("threads that build a tree leave no secret on their own stacks") {
  const std::string alias = "lms_sha256_m32_h10_w2";
  const blob seed = seeded(2).bytes(48);
  const std::vector<blob> last_leaf = secrets_of(alias, seed, 1023, {});
  blob dead(depth, 0xFF);
  const auto on_a_thread = [&](unsigned tasks, hbs::function_ref<void(unsigned)> task) {
    std::thread([&] {
      for (unsigned i = 0; i < tasks; ++i) task(i);
      take_dead_stack<depth>(dead.data());
    }).join();
  };
  const any_key key(set_named(alias), seed, {.build = {.parallel = on_a_thread}});
  REQUIRE(dead != blob(depth, 0xFF));
  CHECK(count_found(last_leaf, dead) == 0);
}

TEST_CASE("signing leaves no lower tree's seed on the stack") {
  const blob seed = seeded(2).bytes(48);
  const blob lower =
      plain::hash("SHA256", 32,
                  to_blob(view(seed).last(16)) + from_hex("00000001fffeff") + view(seed).first(32));
  blob dead(depth);
  any_key key(set_named("lms_sha256_m32_h5_w2,lms_sha256_m32_h5_w2"), seed);
  for (const std::uint64_t index : {31U, 32U, 33U}) {
    take_dead_stack<depth>(dead.data());
    key.sign(index, {});
    take_dead_stack<depth>(dead.data());
    CHECK(count_found({lower, to_blob(view(seed).first(32))}, dead) == 0);
  }
}

TEST_CASE("a signer that is moved from or destroyed leaves no secret where it was") {
  named_key<hbs::lms_sha256_m32_h5_w2, hbs::cached<>, hbs::small_profile> key;
  using signer = decltype(key.open());
  alignas(signer) std::array<std::array<std::uint8_t, sizeof(signer)>, 2> places{};
  const auto found_in = [&](std::size_t place) {
    __asm__ volatile("" : : "r"(places.data()) : "memory");
    return count_found(secrets_of("lms_sha256_m32_h5_w2", key.seed, 0, {}),
                       to_blob(places.at(place)));
  };
  auto* const first = new (places[0].data()) signer(key.open());
  REQUIRE(sign_with(*first, {}).status == hbs::status::ok);
  REQUIRE(found_in(0) == 1);
  auto* const second = new (places[1].data()) signer(std::move(*first));
  CHECK(found_in(0) == 0);
  REQUIRE(found_in(1) == 1);
  std::destroy_at(first);
  std::destroy_at(second);
  CHECK(found_in(1) == 0);
}

}  // namespace test::residue_test
