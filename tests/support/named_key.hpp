// A key of a set that is fixed at compile time, and a hash policy that tests can watch and break.
#pragma once

#include <cstdint>
#include <utility>

#include "hbs/hbs.hpp"
#include "support/catch.hpp"
#include "support/data.hpp"

namespace test {

/// SHA-256 through the interface that a user's policy has.
class watched_hash {
 public:
  static constexpr hbs::hash_id id = hbs::hash_id::sha256;
  static inline std::uint64_t calls = 0;
  static inline std::uint64_t fail_at = 0;    ///< The call that reports an error; 0 for none.
  static inline std::uint64_t glitch_at = 0;  ///< The call that is silently wrong; 0 for none.
  static inline std::uint64_t dead_from = 0;  ///< As fail_at, and every call after it.
  static inline std::uint64_t strike_at = 0;  ///< The call during which `target` is changed.
  static inline std::uint8_t* target = nullptr;

  static void reset() { calls = fail_at = dead_from = glitch_at = strike_at = 0; }

  void update(hbs::byte_view in) { context_.update(in); }

  bool finish(hbs::byte_span out) {
    // A failed engine leaves the output as it was, which may be the last good answer.
    ++calls;
    if (calls == fail_at || (dead_from != 0 && calls >= dead_from)) return false;
    context_.finish(out);
    if (calls == glitch_at) out[0] ^= 1U;
    if (calls == strike_at) *target ^= 1U;
    return true;
  }

 private:
  hbs::hash_context<hbs::sha256, hbs::small_profile> context_;
};

template <class Scheme, class Traversal = hbs::cached<>, class Profile = hbs::fast_profile>
struct named_key {
  using cache_type = hbs::tree_cache<Scheme, Traversal>;

  explicit named_key(std::uint64_t first_index = 0) {
    const auto key = hbs::key_from_seed<Profile>(Scheme::params, cache_type(storage), seed,
                                                 {.first_index = first_index});
    REQUIRE(key.error() == hbs::status::ok);
    write_private_key(*key, stored);
    public_key = to_blob(key->public_key().raw());
  }

  /// A new signer on the same key and cache, as after a restart.
  template <class Store>
  auto open_on(Store store) {
    return hbs::signer<Scheme, Store, Traversal, Profile>(*hbs::read_private_key(stored),
                                                          std::move(store), cache_type(storage));
  }

  auto open(std::uint64_t next = 0) {
    return open_on(hbs::volatile_store({next, Scheme::params.capacity()}));
  }

  [[nodiscard]] hbs::verdict verify(view message, view signature) const {
    return hbs::verify<Scheme, Profile>(public_key, message, signature);
  }

  blob seed = seeded().bytes(seed_size(Scheme::params));
  blob storage = blob(cache_type::size());
  hbs::bytes<hbs::private_key_size> stored{};
  blob public_key;
};

/// What one call of `sign` gave.
struct outcome {
  hbs::status status;
  blob signature;
  bool rebuilt;
};

template <class Signer>
outcome sign_with(Signer&& signer, view message, const hbs::sign_options& options = {}) {
  blob signature(signature_size(signer.params()));
  const auto made = std::forward<Signer>(signer).sign(message, signature, options);
  return {made.error(), signature, made && made->cache_rebuilt};
}

}  // namespace test
