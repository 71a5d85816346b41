// The last path that a signer authenticated, in its own memory.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>

#include "hbs/engine/merkle.hpp"

namespace hbs::inline HBS_ISA::detail {

/// The next leaf's path soon joins the last one, so believing it takes two hashes on average, and
/// not one for each level.
template <unsigned MaxHeight>
class path_memo {
 public:
  template <class Tree, class Node>
  [[nodiscard]] bool vouches_for(Tree& tree, const Node& root, std::uint32_t leaf,
                                 const Node& value, std::span<Node> path) {
    const auto nodes = as_nodes<Tree::n>(nodes_);
    if (!known_ || leaf == leaf_ || !equal(nodes[0], root)) return false;
    // At this height, each leaf's ancestor is in the other's path.
    const auto meet = static_cast<std::size_t>(std::bit_width(leaf ^ leaf_)) - 1;
    const auto own = nodes.subspan(2, path.size());
    const byte_view above = flatten(path.subspan(meet + 1));
    if (std::memcmp(above.data(), flatten(own.subspan(meet + 1)).data(), above.size()) != 0)
      return false;
    return equal(climb_path(tree, value, leaf, path.first(meet)), own[meet]) &&
           equal(climb_path(tree, nodes[1], leaf_, own.first(meet)), path[meet]);
  }

  template <std::size_t N>
  void keep(const bytes<N>& root, std::uint32_t leaf, const bytes<N>& value,
            std::span<bytes<N>> path) {
    const auto nodes = as_nodes<N>(nodes_);
    nodes[0] = root;
    nodes[1] = value;
    copy(flatten(path), flatten(nodes.subspan(2)));
    leaf_ = leaf;
    known_ = true;
  }

  void forget() { known_ = false; }

 private:
  bytes<(2 + MaxHeight) * max_node_size> nodes_;  ///< The root, the leaf, and its path.
  std::uint32_t leaf_ = 0;
  bool known_ = false;
};

/// For where memory is scarce, and a path is cheap beside the chains.
struct no_memo {
  template <class... Args>
  HBS_INLINE static bool vouches_for(const Args&... /*path*/) {
    return false;
  }
  template <class... Args>
  HBS_INLINE static void keep(const Args&... /*path*/) {}
  HBS_INLINE static void forget() {}
};

}  // namespace hbs::inline HBS_ISA::detail
