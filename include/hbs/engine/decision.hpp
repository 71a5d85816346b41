// The last steps of every verification: the path to the root, and the verdict.
#pragma once

#include <cstdint>

#include "hbs/base/bytes.hpp"
#include "hbs/base/verdict.hpp"
#include "hbs/engine/merkle.hpp"

namespace hbs::detail {

/// Inside a verifier: nothing is wrong so far. It never reaches a caller.
inline constexpr verdict undecided{0x33};

/// Takes a leaf to the root, by the authentication path that `in` is at.
template <class Tree, class Reader>
HBS_NOINLINE void climb_to_root(Tree& tree, typename Tree::node& node, std::uint32_t leaf,
                                Reader& in) {
  for (unsigned height = 0; height < tree.height; ++height) {
    typename Tree::node sibling;
    in.read(sibling);
    climb(tree, node, leaf, height, sibling);
  }
}

/// The only place that says `valid`.
template <class Tree, class Reader>
verdict decide(const Tree& tree, const Reader& in, const typename Tree::node& computed,
               const typename Tree::node& root) {
  if (in.failed()) return verdict::read_failed;
  if (tree.failed()) return verdict::hash_failed;
  return equal(computed, root) ? verdict::valid : verdict::invalid;
}

}  // namespace hbs::detail
