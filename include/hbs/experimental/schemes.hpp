// The schemes of Campos et al. and Perin et al., as combinations of policies.
#pragma once

#include "hbs/experimental/hashes.hpp"
#include "hbs/lms/scheme.hpp"
#include "hbs/policy/digits.hpp"
#include "hbs/xmss/scheme.hpp"

namespace hbs::inline HBS_ISA {
namespace detail {

/// The form of a hash whose blocks fit the first 64 bytes of XMSS's PRF, where it has one.
template <class Hash>
struct for_midstate {
  using type = Hash;
};

template <std::size_t Rounds>
struct for_midstate<experimental::keccak_p800<Rounds>> {
  using type = experimental::keccak_p800<Rounds, 64>;
};

}  // namespace detail

namespace experimental {

/// WOTS-B: the bits of the checksum's digits that no checksum can reach are ones, which spares the
/// verifier their steps. Which bits those are depends on the largest checksum, never on the actual
/// one: that would let a forger lower the checksum by walking chains forward.
struct ones_padded_digits {
  static constexpr unsigned id = 1;

  static constexpr std::uint32_t checksum_field(std::uint32_t checksum, std::size_t n,
                                                unsigned bits) {
    return checksum | ~std::uint32_t{0} << detail::digit_counts(n, bits).checksum_bits;
  }
};

// All have n = 32. `Height` is that of all layers together, and W counts the bits in a digit.

/// RFC 8391 with no midstate kept. Where the registry has the set, it is that set.
template <hash_policy Hash, unsigned Height, unsigned Layers = 1, unsigned W = 4,
          digit_policy Digits = standard_digits>
using xmss_robust =
    basic_xmss<without_midstate<Hash>, 32, Height, Layers, bitmask_tweak, l_tree, W, Digits>;

/// No masks and no L-tree.
template <hash_policy Hash, unsigned Height, unsigned Layers = 1, unsigned W = 4,
          digit_policy Digits = standard_digits>
using xmss_simple =
    basic_xmss<without_midstate<Hash>, 32, Height, Layers, prefix_tweak, single_hash, W, Digits>;

/// xmss_simple, keeping the state after the first 64 bytes of the PRF that makes chain secrets.
template <hash_policy Hash, unsigned Height, unsigned Layers = 1, unsigned W = 4,
          digit_policy Digits = standard_digits>
using xmss_simple_pre = basic_xmss<typename detail::for_midstate<Hash>::type, 32, Height, Layers,
                                   prefix_tweak, single_hash, W, Digits>;

/// Bare LMS, and a level for hbs::hss. Where the registry has the set, it is that set.
template <hash_policy Hash, unsigned Height, unsigned W = 4, digit_policy Digits = standard_digits>
using lms = basic_lms<Hash, 32, Height, W, Digits>;

}  // namespace experimental
}  // namespace hbs::inline HBS_ISA
