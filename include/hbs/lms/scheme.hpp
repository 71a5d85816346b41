// LMS and HSS as types.
#pragma once

#include <optional>
#include <tuple>

#include "hbs/engine/scheme.hpp"
#include "hbs/lms/parser.hpp"
#include "hbs/lms/verifier.hpp"

namespace hbs::inline HBS_ISA {

/// A bare LMS set on any policies. Its one tree has 2^Height one-time keys, nodes of `N` bytes, and
/// `W` bits in a digit. It has the registered type codes if there are any for it, and private-use
/// codes otherwise. Wrap it in `hss` for HSS framing.
///
/// The 80 registered sets have aliases of the form `lms_HASH_mN_hH_wW`, such as
/// `lms_sha256_m32_h15_w4`. HASH is `sha256` or `shake`, which is SHAKE256; N is 32 or 24; H is 5,
/// 10, 15, 20 or 25; and W is 1, 2, 4 or 8.
template <hash_policy Hash, std::size_t N, unsigned Height, unsigned W,
          digit_policy Digits = standard_digits>
struct basic_lms {
  static_assert(N % 8 == 0 && N >= 16 && N <= 64, "hbs: n must be 16 to 64, in steps of 8");
  static_assert(N <= detail::longest_output<Hash>(), "hbs: n is longer than the hash's digest");
  static_assert(Height >= 1 && Height <= 25, "hbs: a tree's height must be 1 to 25");
  static_assert(W >= 1 && W <= 8, "hbs: LMS counts steps in one byte, so w must be 1 to 8");

  /// The set as data.
  static constexpr parameters params{
      family::lms,
      detail::variant_of<prefix_tweak, single_hash, Digits, prefix_tweak, single_hash>,
      1,
      {{{detail::id_of<Hash>(), N, Height, W}}}};
  /// The bytes in a raw public key.
  static constexpr std::size_t public_key_size = detail::lms_key_size(N);
  /// The bytes in a raw signature.
  static constexpr std::size_t signature_size = detail::hss_offset(params, 1);

  /// The same set on another hash policy, such as a hardware engine.
  template <hash_policy Other>
  using with_hash = basic_lms<Other, N, Height, W, Digits>;
};

namespace detail {

template <class Level>
struct lms_level : std::false_type {};

template <class Hash, std::size_t N, unsigned Height, unsigned W, class Digits>
struct lms_level<basic_lms<Hash, N, Height, W, Digits>> : std::true_type {
  template <class Profile>
  using tree = lms_tree<Hash, N, Profile, Digits>;
};

template <class Level, class Profile>
using level_tree = typename lms_level<Level>::template tree<Profile>;

template <class... Levels>
constexpr parameters hss_parameters() {
  parameters params{family::hss, (0 | ... | Levels::params.variant)};
  ((params.trees[params.levels++ % parameters::max_levels] = Levels::params.trees[0]), ...);
  return params;
}

}  // namespace detail

/// An HSS set of 1 to 8 LMS sets, top level first, such as `hss<lms_sha256_m32_h15_w4>`. If the
/// levels differ in hash function or node size, the set can verify but not sign. If the top level
/// is a registered set, all levels must be.
template <class... Levels>
struct hss {
  static_assert(sizeof...(Levels) >= 1 && sizeof...(Levels) <= detail::max_hss_levels,
                "hbs: HSS has 1 to 8 levels");
  static_assert((detail::lms_level<Levels>::value && ...), "hbs: every HSS level must be LMS");

  /// The set as data.
  static constexpr parameters params = detail::hss_parameters<Levels...>();
  // A public key names only the top level.
  static_assert(!detail::registered_lms(detail::lms_codes_of(
                    params.trees[0], std::array{Levels::params.variant...}[0])) ||
                    (detail::registered_lms(detail::lms_codes_of(Levels::params.trees[0],
                                                                 Levels::params.variant)) &&
                     ...),
                "hbs: under a registered top level, every HSS level must be registered");
  /// The bytes in a raw public key.
  static constexpr std::size_t public_key_size = 4 + detail::lms_key_size(params.trees[0].n);
  /// The bytes in a raw signature.
  static constexpr std::size_t signature_size = detail::hss_offset(params, params.levels);

  /// The same set on another hash policy, such as a hardware engine.
  template <hash_policy Other>
  using with_hash = hss<typename Levels::template with_hash<Other>...>;
};

namespace detail {

template <class Profile, class... Levels>
using bottom_tree =
    level_tree<std::tuple_element_t<sizeof...(Levels) - 1, std::tuple<Levels...>>, Profile>;

/// The accepted_levels of a named set: its own, and no others.
template <class Scheme, class Profile, class... Levels>
struct named_levels {
  static constexpr std::array<tree_shape, sizeof...(Levels)> shapes{Levels::params.trees[0]...};
  static constexpr std::array<lms_codes, sizeof...(Levels)> codes{
      lms_codes_of(Levels::params.trees[0], Levels::params.variant)...};
  static constexpr std::size_t max_n = longest_node(shapes);
  static constexpr bool single = sizeof...(Levels) == 1;
  static constexpr bool is_hss = Scheme::params.scheme == family::hss;

  /// If all levels have one shape, it is a constant. Otherwise they share code that takes it as
  /// data.
  template <class Tree>
  using checker =
      lms_checker<std::conditional_t<((Levels::params.trees[0] == shapes[0]) && ...),
                                     typename Tree::template fixed_to<shapes[0]>, Tree>>;
  using checkers = checker_list<checker<level_tree<Levels, Profile>>...>;
  using bottom_checker = checker<bottom_tree<Profile, Levels...>>;

  HBS_INLINE constexpr named_levels(Scheme /*scheme*/) {}

  static constexpr bool has_count(std::uint32_t count) { return count == sizeof...(Levels); }

  HBS_INLINE static constexpr std::optional<tree_shape> shape(unsigned level, lms_codes found) {
    return found == codes[level] ? std::optional(shapes[level]) : std::nullopt;
  }
};

template <class Scheme, class... Levels>
struct lms_traits : named_traits<Scheme> {
  static constexpr unsigned max_height = [] {
    unsigned tallest = 0;
    ((tallest = greater<unsigned>(tallest, Levels::params.trees[0].height)), ...);
    return tallest;
  }();

  template <class Profile>
  using parser = lms_parser<named_levels<Scheme, Profile, Levels...>>;
  template <class Profile>
  using tree = bottom_tree<Profile, Levels...>;
  template <class Profile>
  static constexpr bool can_sign =
      (std::is_same_v<level_tree<Levels, Profile>, tree<Profile>> && ...);
};

template <class Level>
  requires lms_level<Level>::value
struct scheme_traits<Level> : lms_traits<Level, Level> {};

template <class... Levels>
struct scheme_traits<hss<Levels...>> : lms_traits<hss<Levels...>, Levels...> {};

}  // namespace detail
}  // namespace hbs::inline HBS_ISA
