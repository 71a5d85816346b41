// Any registered set, chosen at run time. It links the code of all eleven suites.
#pragma once

#include "hbs/lms/parser.hpp"
#include "hbs/runtime/any_checker.hpp"
#include "hbs/runtime/registry.hpp"

namespace hbs::inline HBS_ISA {

/// A registered set that is chosen at run time. It can stand wherever a named set does, and a
/// `family` or `parameters` converts to it. A program that uses it links the code of all eleven
/// hash suites, where a suite is LMS or XMSS with one hash function and node size.
class any_scheme {
 public:
  /// Accepts whichever registered set of this family the public key names. The family cannot come
  /// from the raw key, since XMSS and XMSS^MT use the same type codes.
  constexpr any_scheme(family scheme) : params_{scheme} {}
  /// Accepts this set and no other.
  constexpr any_scheme(const parameters& params) : params_(params), exact_(true) {}

 private:
  friend detail::scheme_traits<any_scheme>;

  parameters params_;
  bool exact_ = false;
};

namespace detail {

template <>
struct scheme_traits<any_scheme> {
  static constexpr bool is_named = false;
  static constexpr unsigned max_height = max_tree_height;

  /// The suite with the largest nodes. It only gives the sizes that must serve every suite.
  template <class Profile>
  using tree = xmss_tree<sha512, max_node_size, Profile>;
  template <class Source>
  using source = any_source;

  static constexpr bool accepts(const parameters& params) { return is_registered(params); }
  static constexpr any_scheme scheme_of(const parameters& params) { return params; }

  template <class Profile>
  class parser {
   public:
    using checker = any_checker<Profile>;

    parsed_signature parse(const any_scheme& scheme, byte_view key, any_reader& in) {
      const parameters& wanted = scheme.params_;
      if (is_lms(wanted.scheme) && wanted.variant == 0)
        return lms_.parse({wanted.scheme == family::hss, scheme.exact_ ? &wanted : nullptr}, key,
                          in);
      if (key.size() < 4) return {verdict::wrong_key_length};
      const auto found = find_parameters(wanted.scheme, load_be<std::uint32_t>(key.data()));
      if (!found || (scheme.exact_ && *found != wanted)) return {verdict::wrong_key_type};
      const xmss_format format(*found);
      return parse_xmss(format, format.offset(format.layers), key, in);
    }

   private:
    lms_parser<registered_levels<checker>> lms_;
  };
};

}  // namespace detail
}  // namespace hbs::inline HBS_ISA
