// XMSS and XMSS^MT as types.
#pragma once

#include "hbs/engine/scheme.hpp"
#include "hbs/xmss/codes.hpp"
#include "hbs/xmss/verifier.hpp"

namespace hbs::inline HBS_ISA {

/// An XMSS or XMSS^MT set on any policies. It has `Layers` layers of trees, 2^Height signatures in
/// all, and nodes of `N` bytes. With one layer it is XMSS, and otherwise XMSS^MT. It has the
/// registered type code if there is one for it, and a private-use code otherwise.
///
/// The 77 registered sets have aliases:
///
/// - `xmss_HASH_H_BITS`, such as `xmss_sha2_10_256`. H is 10, 16 or 20.
/// - `xmssmt_HASH_H_D_BITS`, such as `xmssmt_sha2_20_2_256`. H and D are 20 with 2 or 4; 40 with 2,
///   4 or 8; or 60 with 3, 6 or 12.
///
/// In both, HASH and BITS are `sha2` with 192, 256 or 512; `shake` with 256 or 512; or `shake256`
/// with 192 or 256. `shake` with 256 is SHAKE128.
template <hash_policy Hash, std::size_t N, unsigned Height, unsigned Layers = 1,
          tweak_policy Tweak = bitmask_tweak, compression_policy Compression = l_tree,
          unsigned DigitBits = 4, digit_policy Digits = standard_digits>
struct basic_xmss {
  static_assert(N % 8 == 0 && N >= 16 && N <= 64, "hbs: n must be 16 to 64, in steps of 8");
  static_assert(N <= detail::longest_output<Hash>(), "hbs: n is longer than the hash's digest");
  static_assert(Layers >= 1 && Layers <= 12, "hbs: XMSS^MT has at most 12 layers");
  static_assert(Height % Layers == 0, "hbs: the layers must share the height equally");
  static_assert(Height >= Layers && Height <= 25 * Layers, "hbs: a tree's height must be 1 to 25");
  static_assert(Height <= 63, "hbs: the total height must be at most 63");
  static_assert(DigitBits >= 1 && DigitBits <= 16, "hbs: a digit must have 1 to 16 bits");

  /// The set as data.
  static constexpr parameters params = detail::xmss_parameters(
      Layers == 1 ? family::xmss : family::xmssmt,
      {detail::id_of<Hash>(), N, Height / Layers, DigitBits}, Layers,
      detail::variant_of<Tweak, Compression, Digits, bitmask_tweak, l_tree>);
  /// The bytes in a raw public key.
  static constexpr std::size_t public_key_size = detail::xmss_format(params).key_size();
  /// The bytes in a raw signature.
  static constexpr std::size_t signature_size = detail::xmss_format(params).offset(Layers);

  /// The same set on another hash policy, such as a hardware engine.
  template <hash_policy Other>
  using with_hash = basic_xmss<Other, N, Height, Layers, Tweak, Compression, DigitBits, Digits>;
};

namespace detail {

template <class Hash, std::size_t N, unsigned Height, unsigned Layers, class Tweak,
          class Compression, unsigned DigitBits, class Digits>
struct scheme_traits<basic_xmss<Hash, N, Height, Layers, Tweak, Compression, DigitBits, Digits>>
    : named_traits<basic_xmss<Hash, N, Height, Layers, Tweak, Compression, DigitBits, Digits>> {
  using scheme = basic_xmss<Hash, N, Height, Layers, Tweak, Compression, DigitBits, Digits>;
  static constexpr unsigned max_height = Height / Layers;

  template <class Profile>
  using tree = xmss_tree<Hash, N, Profile, DigitBits, Tweak, Compression, Digits>;
  template <class Profile>
  using parser =
      xmss_parser<scheme,
                  xmss_checker<typename tree<Profile>::template fixed_to<scheme::params.trees[0]>>>;
};

}  // namespace detail
}  // namespace hbs::inline HBS_ISA
