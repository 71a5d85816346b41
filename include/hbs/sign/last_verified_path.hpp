// The last path that a signer authenticated, kept in its own memory.
#pragma once

#include "hbs/base/cursor.hpp"
#include "hbs/engine/merkle.hpp"

namespace hbs::shared_detail {

/// The next leaf's path soon joins this one. So checking it takes two hashes on average, and not
/// one for each level.
struct last_verified_path {
  /// The root, the leaf, and its path.
  bytes<(2 + detail::max_tree_height) * detail::max_node_size> nodes;
  std::uint32_t leaf = 0;
  bool known = false;
};

}  // namespace hbs::shared_detail

namespace hbs::inline HBS_ISA::detail {

/// A 32-bit device has too little memory for one, and there a path is cheap beside the chains.
inline constexpr bool may_keep_last_path = sizeof(void*) == 8;

/// Whether a leaf's path joins the last one, which led to the same root.
template <class Tree, class Node>
bool joins_last_path(last_verified_path& last, Tree& tree, const Node& root, std::uint32_t leaf,
                     const Node& value, std::span<Node> path) {
  const auto nodes = as_nodes<Tree::n>(last.nodes);
  if (!last.known || leaf == last.leaf || !equal(nodes[0], root)) return false;
  // At this height, each leaf's ancestor is in the other's path.
  const std::size_t meet = bit_width(leaf ^ last.leaf) - 1;
  const auto own = nodes.subspan(2, path.size());
  const byte_view above = flatten(path.subspan(meet + 1));
  if (std::memcmp(above.data(), flatten(own.subspan(meet + 1)).data(), above.size()) != 0)
    return false;
  return equal(climb_path(tree, value, leaf, path.first(meet)), own[meet]) &&
         equal(climb_path(tree, nodes[1], last.leaf, own.first(meet)), path[meet]);
}

/// Whether a leaf and its path lead to `root`. If they do, `last` keeps them, unless it is null.
template <class Tree, class Node>
HBS_INLINE bool leads_to_root(Tree& tree, const Node& root, std::uint32_t leaf, const Node& value,
                              std::span<Node> path, last_verified_path* last) {
  const bool keeps = may_keep_last_path && last != nullptr;
  const bool leads = (keeps && joins_last_path(*last, tree, root, leaf, value, path)) ||
                     equal(climb_path(tree, value, leaf, path), root);
  if (leads && keeps) {
    writer out(last->nodes);
    out.write(root);
    out.write(value);
    out.write(flatten(path));
    last->leaf = leaf;
    last->known = true;
  }
  return leads;
}

}  // namespace hbs::inline HBS_ISA::detail
