// Any registered set, chosen at run time. It costs one engine for each of the eleven hash suites.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <type_traits>

#include "hbs/engine/verifier.hpp"
#include "hbs/hash/sha2.hpp"
#include "hbs/hash/shake.hpp"
#include "hbs/lms/verifier.hpp"
#include "hbs/runtime/registry.hpp"
#include "hbs/xmss/verifier.hpp"

namespace hbs::inline HBS_ISA {

/// Stands wherever a named set does.
class any_scheme {
 public:
  /// Whichever registered set of this family the public key names. The family cannot come from the
  /// key, since XMSS and XMSS^MT use the same codes.
  constexpr any_scheme(family scheme) : params_{scheme} {}
  /// This set and no other.
  constexpr any_scheme(const parameters& params) : params_(params), exact_(true) {}

 private:
  friend detail::scheme_traits<any_scheme>;

  parameters params_;
  bool exact_ = false;
};

namespace detail {

template <class... Trees>
struct tree_list {
  /// Returns run(std::type_identity<Tree>) for the tree at `row`.
  template <class Run>
  static auto with(std::size_t row, const Run& run) {
    std::common_type_t<decltype(run(std::type_identity<Trees>{}))...> answer{};
    std::size_t at = 0;
    ((at++ == row ? void(answer = run(std::type_identity<Trees>{})) : void()), ...);
    return answer;
  }
};

/// The row of a registered shape in lms_hashes or xmss_hashes.
template <class Table>
constexpr std::size_t row_of(const Table& table, tree_shape shape) {
  std::size_t row = 0;
  while (row + 1 < table.size() && (table[row].id != shape.hash || table[row].n != shape.n)) ++row;
  return row;
}

template <class P>
using lms_trees = tree_list<lms_tree<sha256, 32, P>, lms_tree<sha256, 24, P>,
                            lms_tree<shake256, 32, P>, lms_tree<shake256, 24, P>>;
template <class P>
using xmss_trees =
    tree_list<xmss_tree<sha256, 32, P>, xmss_tree<sha512, 64, P>, xmss_tree<shake128, 32, P>,
              xmss_tree<shake256, 64, P>, xmss_tree<sha256, 24, P>, xmss_tree<shake256, 32, P>,
              xmss_tree<shake256, 24, P>>;

template <class... Lms, class... Xmss>
checker_list<lms_checker<Lms>..., xmss_checker<Xmss>...> any_checker(tree_list<Lms...>,
                                                                     tree_list<Xmss...>);

/// Accepts any registered levels, or those of `exactly`; see lms/verifier.hpp.
template <class Profile>
struct registered_levels {
  static constexpr bool single = false;
  static constexpr std::size_t max_n = longest_node(lms_hashes);
  const parameters* exactly;

  [[nodiscard]] bool has_count(std::uint32_t count) const {
    return count >= 1 && count <= max_hss_levels &&
           (exactly == nullptr || count == exactly->levels);
  }

  [[nodiscard]] std::optional<tree_shape> shape(unsigned level, lms_codes codes) const {
    const auto found = registered_lms(codes);
    return exactly == nullptr || found == exactly->trees[level] ? found : std::nullopt;
  }

  template <class Run>
  static verdict with_tree(unsigned /*level*/, tree_shape shape, const Run& run) {
    return lms_trees<Profile>::with(row_of(lms_hashes, shape), run);
  }

  template <class Run>
  static verdict with_bottom(unsigned level, tree_shape shape, const Run& run) {
    return with_tree(level, shape, run);
  }
};

template <>
struct scheme_traits<any_scheme> {
  static constexpr unsigned max_height = max_tree_height;

  template <class Profile>
  using checkers = decltype(any_checker(lms_trees<Profile>{}, xmss_trees<Profile>{}));

  template <class Profile, class Reader, class Then>
  static verdict open(const any_scheme& scheme, byte_view key, Reader& in, const Then& then) {
    const parameters& wanted = scheme.params_;
    if (is_lms(wanted.scheme) && wanted.variant == 0) {
      const registered_levels<Profile> levels{scheme.exact_ ? &wanted : nullptr};
      return open_lms(levels, wanted.scheme == family::hss, key, in, then);
    }
    if (key.size() < 4) return verdict::wrong_key_length;
    const auto found = find_parameters(wanted.scheme, load_be<std::uint32_t>(key.data()));
    if (!found || (scheme.exact_ && *found != wanted)) return verdict::wrong_key_type;
    return xmss_trees<Profile>::with(row_of(xmss_hashes, found->trees[0]),
                                     [&]<class Tree>(std::type_identity<Tree>) {
                                       return open_xmss<Tree>(xmss_format(*found), key, in, then);
                                     });
  }

  static constexpr bool accepts(const parameters& params) { return is_registered(params); }

  template <class Profile, class Run>
  static auto with_tree(const parameters& params, const Run& run) {
    return is_lms(params.scheme)
               ? lms_trees<Profile>::with(row_of(lms_hashes, params.trees[0]), run)
               : xmss_trees<Profile>::with(row_of(xmss_hashes, params.trees[0]), run);
  }
};

}  // namespace detail

/// Verifies under a set chosen at run time: pass a `family` or `parameters`.
template <profile Profile = default_profile>
verdict verify(const any_scheme& scheme, byte_view public_key, byte_view message,
               byte_view signature) {
  return detail::verify_in_memory<Profile>(scheme, public_key, message, signature);
}

/// verify_from, under a set chosen at run time.
template <profile Profile = default_profile, byte_source Message, byte_source Signature>
verdict verify_from(const any_scheme& scheme, byte_view public_key, Message&& message,
                    Signature&& signature) {
  return detail::verify_sources<Profile>(scheme, public_key, message, signature);
}

/// verify_batch, under a set chosen at run time.
template <profile Profile = default_profile>
verdict verify_batch(const any_scheme& scheme, byte_view public_key,
                     std::span<const signed_message> all, std::span<verdict> answers) {
  return detail::verify_batch_with<Profile>(scheme, public_key, all, answers);
}

}  // namespace hbs::inline HBS_ISA
