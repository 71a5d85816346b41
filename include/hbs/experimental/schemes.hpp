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

/// The `digit_policy` of WOTS-B. It sets to one those bits of the checksum's digits that no
/// checksum can reach, which spares the verifier their steps. Which bits those are depends on the
/// largest checksum, and never on the actual one, since that would let a forger lower the checksum
/// by walking chains forward.
struct ones_padded_digits {
  static constexpr unsigned id = 1;  ///< It goes into the private-use type code.

  /// Returns the checksum, with ones in all the bits above those of the largest checksum.
  static constexpr std::uint32_t checksum_field(std::uint32_t checksum, std::size_t n,
                                                unsigned bits) {
    return checksum | ~std::uint32_t{0} << detail::digit_counts(n, bits).checksum_bits;
  }
};

/// XMSS or XMSS^MT as in RFC 8391, with no midstate kept. Nodes have 32 bytes, `Height` is that of
/// all layers together, and `W` is the bits in a digit. Where the registry has the set, it is that
/// set.
template <hash_policy Hash, unsigned Height, unsigned Layers = 1, unsigned W = 4,
          digit_policy Digits = standard_digits>
using xmss_robust =
    basic_xmss<without_midstate<Hash>, 32, Height, Layers, bitmask_tweak, l_tree, W, Digits>;

/// Like `xmss_robust`, but with no masks and no L-tree.
template <hash_policy Hash, unsigned Height, unsigned Layers = 1, unsigned W = 4,
          digit_policy Digits = standard_digits>
using xmss_simple =
    basic_xmss<without_midstate<Hash>, 32, Height, Layers, prefix_tweak, single_hash, W, Digits>;

/// Like `xmss_simple`, but it keeps the state after the first 64 bytes of the PRF that makes the
/// secrets of chains.
template <hash_policy Hash, unsigned Height, unsigned Layers = 1, unsigned W = 4,
          digit_policy Digits = standard_digits>
using xmss_simple_pre = basic_xmss<typename detail::for_midstate<Hash>::type, 32, Height, Layers,
                                   prefix_tweak, single_hash, W, Digits>;

/// Bare LMS with 32-byte nodes and `W` bits in a digit. It can be a level of `hss`. Where the
/// registry has the set, it is that set.
template <hash_policy Hash, unsigned Height, unsigned W = 4, digit_policy Digits = standard_digits>
using lms = basic_lms<Hash, 32, Height, W, Digits>;

}  // namespace experimental
}  // namespace hbs::inline HBS_ISA
