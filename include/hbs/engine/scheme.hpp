// What the verifier and the signer ask of a scheme.
#pragma once

#include "hbs/base/cursor.hpp"
#include "hbs/engine/parameters.hpp"
#include "hbs/hash/policy.hpp"
#include "hbs/policy/compression.hpp"
#include "hbs/policy/digits.hpp"
#include "hbs/policy/tweak.hpp"

namespace hbs::inline HBS_ISA {
namespace detail {

/// Each kind of scheme specialises this; see signature_scheme.
template <class Scheme>
struct scheme_traits;

/// What the traits of all named sets share.
template <class Scheme>
struct named_traits {
  static constexpr bool is_named = true;
  template <class Profile>
  static constexpr bool can_sign = true;
  template <class Source>
  using source = Source;

  static constexpr bool accepts(const parameters& params) { return params == Scheme::params; }
  static constexpr Scheme scheme_of(const parameters& /*params*/) { return {}; }
};

template <class Scheme, class Profile>
using tree_of = typename scheme_traits<Scheme>::template tree<Profile>;
template <class Scheme, class Profile>
using parser_of = typename scheme_traits<Scheme>::template parser<Profile>;
template <class Scheme, class Source = memory_source>
using reader_of = reader<typename scheme_traits<Scheme>::template source<Source>>;

/// The policies as parameters::variant: zero when they are the family's own.
template <class Tweak, class Compression, class Digits, class UsualTweak, class UsualCompression>
inline constexpr std::uint8_t variant_of =
    (std::same_as<Tweak, UsualTweak> ? 0U : 1U) |
    (std::same_as<Compression, UsualCompression> ? 0U : 4U) | Digits::id << 4U;

}  // namespace detail

/// What a `Scheme` template argument may be: a named set such as `xmss_sha2_10_256`, an `hss`, a
/// `basic_lms`, a `basic_xmss`, or `any_scheme`. All but `any_scheme` have the constants `params`,
/// `public_key_size` and `signature_size`, and the alias `with_hash`.
template <class T>
concept signature_scheme = requires(parameters params) {
  // The tree_hasher that signs, and the height of the tallest tree.
  typename detail::tree_of<T, default_profile>;
  detail::scheme_traits<T>::max_height;
  // Whether a private key with these parameters is of the scheme.
  { detail::scheme_traits<T>::accepts(params) } -> std::same_as<bool>;
  // The signature_parser of engine/checker.hpp, and the reader that it takes.
  typename detail::parser_of<T, default_profile>;
  typename detail::reader_of<T>;
};

}  // namespace hbs::inline HBS_ISA
