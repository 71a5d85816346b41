// The hashes of Campos et al. that no standard has. docs/papers/experimental.md gives their
// assumptions.
#pragma once

#include "hbs/hash/gimli_rounds.hpp"
#include "hbs/hash/keccak_rounds.hpp"
#include "hbs/hash/policy.hpp"
#include "hbs/hash/sponge.hpp"

#if defined(HBS_THUMB2_KERNELS)
#include "hbs/hash/arch/thumb2/gimli.hpp"
#include "hbs/hash/arch/thumb2/keccak.hpp"
#endif

namespace hbs::inline HBS_ISA {
namespace detail {

template <std::size_t Rounds, class Profile>
struct keccak_p800_core : plain_lanes<std::uint32_t> {
  static constexpr bool fast = Profile::fast;

  HBS_NOINLINE static void permute(std::array<std::uint32_t, 25>& state) {
    keccak_p<Rounds, Profile::fast, std::uint32_t>(state);
  }
};

template <class Profile>
struct gimli_core : plain_lanes<std::uint32_t> {
  static constexpr bool fast = Profile::fast;

  HBS_NOINLINE static void permute(std::array<std::uint32_t, 12>& state) {
    gimli<Profile::fast>(state);
  }
};

#if defined(HBS_THUMB2_KERNELS)
template <std::size_t Rounds, class Profile>
  requires(Profile::fast)
struct keccak_p800_core<Rounds, Profile> : thumb2::keccak_p800_core<Rounds> {};

template <class Profile>
  requires(Profile::fast)
struct gimli_core<Profile> : plain_lanes<std::uint32_t> {
  static constexpr bool fast = true;

  HBS_INLINE static void permute(std::array<std::uint32_t, 12>& state) { thumb2::gimli(state); }
};
#endif

}  // namespace detail

/// Schemes and hashes from research papers, which no standard has. They have private-use type
/// codes, and no other implementation verifies them. Include `<hbs/experimental.hpp>`.
namespace experimental {

/// A `hash_policy` for a sponge on the last `Rounds` rounds of Keccak-p[800], with SHAKE's padding.
/// `Rounds` is 22 or 12, and `Rate` is 68 or 64 bytes. At rate 64 it is another function, whose
/// blocks let XMSS keep a midstate.
template <std::size_t Rounds, std::size_t Rate = 68>
struct keccak_p800 {
  static_assert(Rounds == 22 || Rounds == 12, "hbs: Keccak-p[800] has 22 or 12 rounds here");
  static_assert(Rate == 68 || Rate == 64, "hbs: Keccak-p[800] has a rate of 68 or 64 bytes here");

  /// The function that it computes, which is one of 32 to 35.
  static constexpr hash_id id{32 + (Rounds == 12 ? 1 : 0) + (Rate == 64 ? 2 : 0)};
  template <class Profile>
  using context = detail::sponge<std::uint32_t, 25, Rate, detail::shake_padding<Rate>,
                                 detail::keccak_p800_core<Rounds, Profile>>;
};

/// A `hash_policy` for Gimli-Hash as submitted to NIST's lightweight project (gimli24v1), and not
/// as first published.
struct gimli_hash {
  static constexpr hash_id id{36};                ///< The function that it computes.
  static constexpr std::size_t digest_size = 32;  ///< The longest output, in bytes.
  template <class Profile>
  using context = detail::sponge<std::uint32_t, 12, 16, detail::sponge_padding{1, 1, 47},
                                 detail::gimli_core<Profile>>;
};

/// A `hash_policy` that computes the same function as `Hash`, but for which XMSS keeps no midstate.
/// A midstate is the state of the hash after a prefix that many inputs share. No output changes.
template <hash_policy Hash>
struct without_midstate {
  /// The function that it computes.
  static constexpr hash_id id = detail::id_of<Hash>();
  /// The longest output, in bytes.
  static constexpr std::size_t digest_size = detail::longest_output<Hash>();

  template <class Profile>
  struct context : hash_context<Hash, Profile> {
    void save() const = delete;
  };
};

}  // namespace experimental
}  // namespace hbs::inline HBS_ISA
