// What a hash policy is, and the profiles that trade its speed against its size.
#pragma once

#include "hbs/base/bytes.hpp"

namespace hbs {

/// Which function a hash policy computes. It decides a scheme's type codes, so only a policy that
/// computes a standard function may give that function's id. Ids 32 to 63 are experimental, and
/// 64 to 127 are free for users.
enum class hash_id : std::uint8_t { unnamed, sha256, sha512, shake128, shake256 };

}  // namespace hbs

namespace hbs::inline HBS_ISA {

/// The fastest kernels that the machine has.
struct fast_profile {
  static constexpr bool fast = true;
};

/// The least code and stack.
struct small_profile {
  static constexpr bool fast = false;
};

#if defined(__OPTIMIZE_SIZE__)
using default_profile = small_profile;
#else
/// What every `Profile` template argument defaults to: small under -Os, otherwise fast.
using default_profile = fast_profile;
#endif

/// One of the two above.
template <class T>
concept profile = requires {
  { T::fast } -> std::convertible_to<bool>;
};

/// Steps `from` to `to` - 1, at least one, of an LMS chain: value = H(id || u32(leaf) || u16(chain)
/// || u8(step) || value). Step 255 derives a secret from the seed.
struct lms_chain_job {
  const bytes<16>& id;
  std::uint32_t leaf, chain, from, to;
};

/// Steps `from` to `to` - 1, at least one, of an XMSS chain (RFC 8391 algorithm 2).
struct xmss_chain_job {
  byte_view pub_seed;
  std::uint64_t tree;
  std::uint32_t layer, leaf, chain, from, to;
};

/// Steps `from` to `to` - 1 of one chain. If the two are equal, the chain's value stays as it is.
struct chain_stretch {
  std::uint16_t from;
  std::uint16_t to;

  [[nodiscard]] unsigned length() const { return unsigned{to} - from; }
};

/// Consecutive chains of one LMS one-time key. Stretch i is of chain `first_chain` + i, and its
/// steps are those of an lms_chain_job.
struct lms_chain_batch {
  const bytes<16>& id;
  std::uint32_t leaf, first_chain;
  std::span<const chain_stretch> stretches;
};

/// Consecutive chains of one XMSS one-time key, as in lms_chain_batch.
struct xmss_chain_batch {
  byte_view pub_seed;
  std::uint64_t tree;
  std::uint32_t layer, leaf, first_chain;
  std::span<const chain_stretch> stretches;
};

namespace detail {

template <class Hash, class Profile>
struct context_of {
  using type = Hash;
};

template <class Hash, class Profile>
  requires requires { typename Hash::template context<Profile>; }
struct context_of<Hash, Profile> {
  static_assert(
      !requires { typename Hash::leaf_hash; } && !requires { &Hash::lms_chain; } &&
          !requires { &Hash::xmss_chain; } && !requires { &Hash::lms_chains; } &&
          !requires { &Hash::xmss_chains; },
      "hbs: this policy works through its context, so hooks must be members of that");
  using type = typename Hash::template context<Profile>;
};

}  // namespace detail

/// The object that computes one digest for a hash policy.
template <class Hash, profile Profile = default_profile>
using hash_context = typename detail::context_of<Hash, Profile>::type;

namespace detail {

/// The results that `finish` may have. A failure that it reported in another type would be missed.
template <class T>
concept void_or_bool = std::same_as<T, void> || std::same_as<T, bool>;

}  // namespace detail

/// A class whose objects each compute one digest: `update(data)` any number of times, then
/// `finish(out)`, which writes the first `out.size()` bytes of the digest. `finish` returns
/// `void`, or `bool`: false means that the engine failed at some point, and the whole operation
/// fails.
///
/// Optional members:
///   `static constexpr hash_id id`               the function that it computes;
///   `static constexpr std::size_t digest_size`  the longest output, if there is a limit;
///   `template <class Profile> using context`    does all of the work in the policy's place;
///   `block_size`, `save()` and a constructor from (what that gave, length)
///                                               let XMSS keep the state after whole blocks;
///   `using leaf_hash`                           another class, for the hash over a one-time key's
///                                               chains. No other is unfinished while one starts,
///                                               so with this an engine needs only one context;
///   `static bool lms_chain(const lms_chain_job&, bytes<N>& value)`, and `xmss_chain` likewise
///                                               walk a chain at once; false if the engine failed;
///   `static bool lms_chains(const lms_chain_batch&, std::span<bytes<N>> values)`, and
///   `xmss_chains` likewise                      walk many chains at once, and outrank those two;
///   `static constexpr unsigned chains_at_once`  the most that one batch may have; 32 by default;
///   `static constexpr bool thread_safe = true`  lets several threads call a chain hook, or a hash
///                                               whose `finish` returns `bool`, at once.
template <class Hash>
concept hash_policy = std::default_initializable<hash_context<Hash>> &&
                      requires(hash_context<Hash> context, byte_view in, byte_span out) {
                        { context.update(in) } -> std::same_as<void>;
                        { context.finish(out) } -> detail::void_or_bool;
                      };

namespace detail {

template <class Context>
concept fallible_hash = requires(Context context, byte_span out) {
  { context.finish(out) } -> std::same_as<bool>;
};

template <class Hash>
constexpr hash_id id_of() {
  if constexpr (requires { Hash::id; }) {
    return Hash::id;
  } else {
    return hash_id::unnamed;
  }
}

template <class Hash>
constexpr std::size_t longest_output() {
  if constexpr (requires { Hash::digest_size; }) {
    return Hash::digest_size;
  } else {
    return ~std::size_t{0};
  }
}

}  // namespace detail
}  // namespace hbs::inline HBS_ISA
