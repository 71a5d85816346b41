// The traversal that keeps the top of the tree.
#pragma once

#include "hbs/engine/merkle.hpp"
#include "hbs/traversal/build.hpp"

namespace hbs::inline HBS_ISA {

/// The default traversal, which keeps the top of the tree. It stores every node from height
/// `Bottom` up. Below that it stores only the subtree that is in use, and computes the next subtree
/// when a signature reaches it.
///
/// `cached<0>` keeps the whole tree. The default, `cached<5>`, keeps a thirty-second of it, and the
/// widest lanes compute one of its subtrees in a single pass.
template <unsigned Bottom = 5>
class cached {
  static constexpr unsigned bottom_of(unsigned height) { return height > Bottom ? Bottom : 0; }
  /// Of a tree without its root.
  static constexpr std::size_t nodes_in(unsigned height) { return (std::size_t{2} << height) - 2; }

 public:
  /// @cond
  static constexpr std::size_t size(std::size_t n, unsigned height) {
    return n * (nodes_in(bottom_of(height)) + nodes_in(height - bottom_of(height)));
  }

  template <class Tree>
  class state {
    using node = typename Tree::node;

   public:
    state(byte_span storage, unsigned height, std::uint32_t leaf)
        : nodes_(detail::as_nodes<Tree::n>(storage)),
          height_(height),
          bottom_(bottom_of(height)),
          leaf_(leaf) {}

    void begin() {}

    void keep(unsigned height, std::uint32_t index, const node& value) {
      if (height >= bottom_ || index >> (bottom_ - height) == leaf_ >> bottom_) {
        place(height, index) = value;
      }
    }

    bool find(detail::keyed_tree<Tree>& at, node& leaf, std::span<node> path) {
      leaf = place(0, leaf_);
      for (unsigned k = 0; k < height_; ++k) path[k] = place(k, leaf_ >> k ^ 1U);
      // The subtree says which it is by leading to its root, or not.
      if (detail::climb_path(at.tree, leaf, leaf_, path.first(bottom_)) !=
          place(bottom_, leaf_ >> bottom_)) {
        std::array<node, Bottom> stack;
        const std::uint32_t first = leaf_ >> bottom_ << bottom_;
        // The path is not read back, since another process may be writing another subtree.
        const auto observe = [&](unsigned height, std::uint32_t index, const node& value) {
          keep(height, index, value);
          if (height == 0 && index == leaf_) leaf = value;
          if (index == (leaf_ >> height ^ 1U)) path[height] = value;
        };
        detail::grow(at, std::span(stack).first(bottom_), first, first + (1U << bottom_), observe);
      }
      return true;
    }

   private:
    /// The subtree and then the top, each row by row from its root down.
    node& place(unsigned height, std::uint32_t index) {
      if (height >= bottom_)
        return nodes_[nodes_in(bottom_) + nodes_in(height_ - height - 1) + index];
      return nodes_[nodes_in(bottom_ - height - 1) + index % (1U << (bottom_ - height))];
    }

    std::span<node> nodes_;
    unsigned height_;
    unsigned bottom_;
    std::uint32_t leaf_;
  };
  /// @endcond
};

}  // namespace hbs::inline HBS_ISA
