// What a hash policy is, and the profiles that trade its speed against its size.
#pragma once

#include "hbs/base/bytes.hpp"

namespace hbs {

/// Which function a hash policy computes. It decides a scheme's type codes, so only a policy that
/// computes a standard function may give that function's id. Ids 32 to 63 are experimental, and 64
/// to 127 are free for users.
enum class hash_id : std::uint8_t {
  unnamed,   ///< The policy has no `id`. A set on it is private, and refuses standard keys.
  sha256,    ///< SHA-256 of FIPS 180-4.
  sha512,    ///< SHA-512 of FIPS 180-4.
  shake128,  ///< SHAKE128 of FIPS 202.
  shake256   ///< SHAKE256 of FIPS 202.
};

}  // namespace hbs

namespace hbs::inline HBS_ISA {

/// The `profile` that uses the fastest kernels that the machine has.
struct fast_profile {
  static constexpr bool fast = true;  ///< Prefers speed to size.
};

/// The `profile` that takes the least code and stack.
struct small_profile {
  static constexpr bool fast = false;  ///< Prefers size to speed.
};

#if defined(__OPTIMIZE_SIZE__)
using default_profile = small_profile;
#else
/// The default of every `Profile` template argument: `small_profile` under `-Os`, and otherwise
/// `fast_profile`.
using default_profile = fast_profile;
#endif

/// The choice between speed and size: `fast_profile` or `small_profile`. Everything that hashes
/// takes one as a further template argument.
template <class T>
concept profile = requires {
  { T::fast } -> std::convertible_to<bool>;
};

/// One LMS chain, which the `lms_chain` hook of a `hash_policy` must walk. The hook does the steps
/// `from` to `to` - 1, of which there is at least one. A step is
/// `value = H(id || u32(leaf) || u16(chain) || u8(step) || value)`. Step 255 derives a secret from
/// the seed.
struct lms_chain_job {
  const bytes<16>& id;  ///< The tree's identifier, I in RFC 8554.
  std::uint32_t leaf,   ///< The one-time key's number in its tree.
      chain,            ///< The chain's number in the one-time key.
      from,             ///< The first step.
      to;               ///< One more than the last step.
};

/// One XMSS chain, which the `xmss_chain` hook of a `hash_policy` must walk. The hook does the
/// steps `from` to `to` - 1 of RFC 8391 algorithm 2. There is at least one.
struct xmss_chain_job {
  byte_view pub_seed;   ///< The key's public seed.
  std::uint64_t tree;   ///< The tree's number in its layer.
  std::uint32_t layer,  ///< The layer, counted from 0 at the bottom.
      leaf,             ///< The one-time key's number in its tree.
      chain,            ///< The chain's number in the one-time key.
      from,             ///< The first step.
      to;               ///< One more than the last step.
};

/// The steps `from` to `to` - 1 of one chain. If the two are equal, the chain's value stays as it
/// is.
struct chain_stretch {
  std::uint16_t from;  ///< The first step.
  std::uint16_t to;    ///< One more than the last step.

  /// Returns the number of steps.
  [[nodiscard]] unsigned length() const { return unsigned{to} - from; }
};

/// Consecutive chains of one LMS one-time key, for the `lms_chains` hook of a `hash_policy`.
/// Stretch i belongs to chain `first_chain` + i, and its steps are those of an `lms_chain_job`.
struct lms_chain_batch {
  const bytes<16>& id;                       ///< The tree's identifier, I in RFC 8554.
  std::uint32_t leaf,                        ///< The one-time key's number in its tree.
      first_chain;                           ///< The chain that `stretches[0]` belongs to.
  std::span<const chain_stretch> stretches;  ///< The steps to do on each chain.
};

/// Consecutive chains of one XMSS one-time key, for the `xmss_chains` hook of a `hash_policy`.
/// Stretch i belongs to chain `first_chain` + i, and its steps are those of an `xmss_chain_job`.
struct xmss_chain_batch {
  byte_view pub_seed;                        ///< The key's public seed.
  std::uint64_t tree;                        ///< The tree's number in its layer.
  std::uint32_t layer,                       ///< The layer, counted from 0 at the bottom.
      leaf,                                  ///< The one-time key's number in its tree.
      first_chain;                           ///< The chain that `stretches[0]` belongs to.
  std::span<const chain_stretch> stretches;  ///< The steps to do on each chain.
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

/// The class whose objects each compute one digest of the policy `Hash`. Call `update(data)` for
/// each piece, and then `finish(out)`.
template <class Hash, profile Profile = default_profile>
using hash_context = typename detail::context_of<Hash, Profile>::type;

namespace detail {

/// The results that `finish` may have. A failure that it reported in another type would be missed.
template <class T>
concept void_or_bool = std::same_as<T, void> || std::same_as<T, bool>;

}  // namespace detail

/// A hash function, as a class whose objects each compute one digest. The library calls
/// `update(data)` any number of times, and then `finish(out)`, which writes the first `out.size()`
/// bytes of the digest. `finish` returns `void` or `bool`. False means that the engine failed at
/// some point, and the whole operation then fails with `hash_failed`.
///
/// These members are optional:
///
/// - `static constexpr hash_id id` names the function that it computes.
/// - `static constexpr std::size_t digest_size` is the longest output, if there is a limit.
/// - `template <class Profile> using context` is a class that does all the work in the policy's
///   place.
/// - `block_size`, `save()`, and a constructor from what that gave and a length, let XMSS keep the
///   state after whole blocks.
/// - `using leaf_hash` is another class, for the hash over a one-time key's chains. That is the
///   only hash that stays open while others run, so with this member an engine needs only one
///   context.
/// - `static bool lms_chain(const lms_chain_job&, bytes<N>& value)` walks a whole chain in one
///   call, and returns false if the engine failed. `xmss_chain` does the same for XMSS.
/// - `static bool lms_chains(const lms_chain_batch&, std::span<bytes<N>> values)` walks many chains
///   in one call, as `xmss_chains` does for XMSS. If a policy has both hooks for a family, only
///   this one is called.
/// - `static constexpr unsigned chains_at_once` is the most chains in one batch. The default is 32.
/// - `static constexpr bool thread_safe = true` lets several threads at once call a chain hook, or
///   a hash whose `finish` returns `bool`.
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
