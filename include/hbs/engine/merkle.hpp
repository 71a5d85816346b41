// The Merkle engine: one depth-first fold for the main tree, the L-tree and BDS's treehash.
#pragma once

#include <bit>

#include "hbs/base/function_ref.hpp"
#include "hbs/engine/lanes.hpp"
#include "hbs/engine/tree_hasher.hpp"

namespace hbs::inline HBS_ISA::detail {

/// Sees a node of the main tree: its height, its index in that row, and its value. It may be empty.
template <class Tree>
using node_observer = function_ref<void(unsigned, std::uint32_t, const typename Tree::node&)>;

/// An observer that wants no nodes.
struct ignore_nodes {
  template <class Node>
  void operator()(unsigned /*height*/, std::uint32_t /*index*/, const Node& /*node*/) const {}
};

/// Takes a run of leaves down to one node, row by row and so in lanes. Returns its height.
template <class Tree, class Address, class Observer>
unsigned fold_rows(Tree& tree, std::span<typename Tree::node> row, std::uint32_t first,
                   const Address& address, const Observer& observe) {
  unsigned height = 0;
  for (; row.size() > 1; ++height) {
    for (std::uint32_t i = 0; i < row.size(); ++i) observe(height, first + i, row[i]);
    first /= 2;
    hash_pairs(tree, row, [&](auto i) { return address(height, i + first); });
    if (row.size() % 2 != 0) row[row.size() / 2] = row.back();
    row = row.first((row.size() + 1) / 2);
  }
  return height;
}

/// Adds a run of leaves, the first of which is leaf `first`, to a tree of stack.size() levels.
/// stack[k] keeps the node of height k that waits for its right sibling. After the tree's last run
/// its root is in run[0].
///
/// A run is a whole subtree, except that a `ragged` one ends a tree whose size is no power of two.
/// `address(height, i)` is that of parent i over nodes of that height. `observe(height, index,
/// node)` sees every node but the root.
template <class Tree, class Node, class Address, class Observer = ignore_nodes>
HBS_INLINE void fold(Tree& tree, std::span<Node> stack, std::span<Node> run, std::uint32_t first,
                     bool ragged, const Address& address, const Observer& observe = {}) {
  HBS_ASSERT(!run.empty() && (ragged || first % run.size() == 0));
  HBS_ASSERT(ragged || std::has_single_bit(run.size()));
  unsigned height = 0;
  if constexpr (Tree::chain_batch > 1 && std::is_same_v<Node, typename Tree::node>) {
    height = fold_rows(tree, run, first, address, observe);
  }
  Node& node = run[0];
  for (std::uint32_t index = first >> height; height < stack.size(); ++height, index /= 2) {
    observe(height, index, node);
    if (index % 2 != 0) {
      Tree::tweak::parent(tree.inputs, address(height, index / 2), node, stack[height], node);
    } else if (!ragged) {
      stack[height] = node;
      return;
    }
  }
}

/// Folds a run of nodes at height `base` into the main tree: RFC 8554 section 5.3, or RFC 8391
/// algorithm 9.
template <class Tree>
void fold_main(Tree& tree, std::span<typename Tree::node> stack, unsigned base,
               std::span<typename Tree::node> run, std::uint32_t first,
               node_observer<Tree> observe = {}) {
  fold(
      tree, stack.subspan(base), run, first, false,
      [&](unsigned above, auto i) { return tree.node_address(base + above, i); },
      [&](unsigned above, std::uint32_t i, const auto& node) {
        if (observe) observe(base + above, i, node);
      });
}

/// Hashes the ancestor of `leaf` at `height` with its sibling. It is one round of the loop in RFC
/// 8554 algorithm 6a step 4, or in RFC 8391 algorithm 13.
template <class Tree>
HBS_INLINE void climb(Tree& tree, typename Tree::node& node, std::uint32_t leaf, unsigned height,
                      const typename Tree::node& sibling) {
  HBS_ASSERT(leaf < tree.leaves() && height < tree.height);
  const std::uint32_t index = leaf >> height;
  const bool is_right = index % 2 != 0;
  Tree::tweak::parent(tree.inputs, tree.node_address(height, index / 2), node,
                      is_right ? sibling : node, is_right ? node : sibling);
}

/// The node that a leaf and the lower part of its authentication path lead to.
template <class Tree>
typename Tree::node climb_path(Tree& tree, typename Tree::node node, std::uint32_t leaf,
                               std::span<const typename Tree::node> path) {
  for (unsigned height = 0; height < path.size(); ++height) {
    climb(tree, node, leaf, height, path[height]);
  }
  return node;
}

}  // namespace hbs::inline HBS_ISA::detail
