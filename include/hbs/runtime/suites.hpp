// Chooses at run time among the eleven suites of the registered sets.
//
// A suite is a family with a hash function and a node size, and so one type of tree_hasher. An
// operation is a struct with a function template `run<Tree>`, whose signature does not depend on
// `Tree`. Its eleven instances make a table of plain functions.
#pragma once

#include <tuple>

#include "hbs/engine/scheme.hpp"
#include "hbs/hash/sha2.hpp"
#include "hbs/hash/shake.hpp"
#include "hbs/lms/inputs.hpp"
#include "hbs/xmss/codes.hpp"
#include "hbs/xmss/inputs.hpp"

namespace hbs::shared_detail {

/// The compiled core, targets/host/library, defines this for each operation that `is_compiled`.
template <class Function, std::size_t Suite>
Function* compiled_function();

}  // namespace hbs::shared_detail

namespace hbs::inline HBS_ISA::detail {

/// In the order of lms_hashes, and then of xmss_hashes.
template <class P>
using suite_trees =
    std::tuple<lms_tree<sha256, 32, P>, lms_tree<sha256, 24, P>, lms_tree<shake256, 32, P>,
               lms_tree<shake256, 24, P>, xmss_tree<sha256, 32, P>, xmss_tree<sha512, 64, P>,
               xmss_tree<shake128, 32, P>, xmss_tree<shake256, 64, P>, xmss_tree<sha256, 24, P>,
               xmss_tree<shake256, 32, P>, xmss_tree<shake256, 24, P>>;

/// The place of a registered shape in suite_trees.
constexpr std::size_t suite_of(bool is_lms, tree_shape shape) {
  const auto row_in = [&](const auto& rows) {
    std::size_t row = 0;
    while (row + 1 < rows.size() && (rows[row].id != shape.hash || rows[row].n != shape.n)) ++row;
    HBS_ASSERT(rows[row].id == shape.hash && rows[row].n == shape.n);
    return row;
  };
  return is_lms ? row_in(lms_hashes) : lms_hashes.size() + row_in(xmss_hashes);
}

template <class Operation, class Profile, std::size_t Suite>
auto* suite_function() {
  using tree = std::tuple_element_t<Suite, suite_trees<Profile>>;
  if constexpr (uses_compiled_core && Operation::is_compiled &&
                std::same_as<Profile, fast_profile>) {
    return compiled_function<decltype(Operation::template run<tree>), Suite>();
  } else {
    return &Operation::template run<tree>;
  }
}

/// The one place where a suite is chosen at run time.
template <class Operation, class Profile>
auto* function_for(std::size_t suite) {
  static constexpr auto table = []<std::size_t... Suites>(std::index_sequence<Suites...>) {
    return std::array{&suite_function<Operation, Profile, Suites>...};
  }(std::make_index_sequence<std::tuple_size_v<suite_trees<Profile>>>{});
  return table[suite]();
}

/// Runs an operation on the trees of a key. For a named set that is a direct call.
template <class Operation, class Scheme, class Profile, class... Args>
HBS_INLINE auto run_for_key(const parameters& params, Args&... args) {
  if constexpr (scheme_traits<Scheme>::is_named) {
    static_assert(scheme_traits<Scheme>::template can_sign<Profile>,
                  "hbs: all levels of a signing key must use one hash function");
    return Operation::template run<tree_of<Scheme, Profile>>(args...);
  } else {
    return function_for<Operation, Profile>(suite_of(is_lms(params.scheme), params.trees[0]))(
        args...);
  }
}

/// Room for an `Of<Tree>` of any suite.
template <template <class> class Of, class Trees>
struct room_for;

template <template <class> class Of, class... Trees>
struct room_for<Of, std::tuple<Trees...>> {
  static_assert((std::is_trivially_copyable_v<Of<Trees>> && ...));
  static constexpr std::size_t size = [] {
    std::size_t largest = 0;
    ((largest = greater(largest, sizeof(Of<Trees>))), ...);
    return largest;
  }();

  alignas(Of<Trees>...) bytes<size> data;
};

}  // namespace hbs::inline HBS_ISA::detail
