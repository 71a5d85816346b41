// What the verifier and the signer ask of a scheme.
#pragma once

#include <concepts>

#include "hbs/engine/parameters.hpp"
#include "hbs/hash/policy.hpp"
#include "hbs/policy/compression.hpp"
#include "hbs/policy/digits.hpp"
#include "hbs/policy/tweak.hpp"

namespace hbs::inline HBS_ISA {
namespace detail {

/// Each kind of scheme specialises this with:
///   open<Profile>(scheme, key, in, then) checks all that needs no message, and returns
///                                       then(std::type_identity<Checker>, its two arguments)
///   checkers<Profile>                   the checker_list of all that Checker can be
///   accepts(params)                     whether a private key with these parameters is its own
///   with_tree<Profile>(params, run)     calls run with the type of such a key's trees
///   max_height                          of those trees
template <class Scheme>
struct scheme_traits;

template <class... Checkers>
struct checker_list {};

/// The policies as parameters::variant: zero when they are the family's own.
template <class Tweak, class Compression, class Digits, class UsualTweak, class UsualCompression>
inline constexpr std::uint8_t variant_of =
    (std::same_as<Tweak, UsualTweak> ? 0U : 1U) |
    (std::same_as<Compression, UsualCompression> ? 0U : 4U) | Digits::id << 4U;

}  // namespace detail

/// A named set, an `hss` of them, a `basic_lms`, a `basic_xmss`, or `any_scheme`.
template <class T>
concept signature_scheme = requires { detail::scheme_traits<T>::max_height; };

}  // namespace hbs::inline HBS_ISA
