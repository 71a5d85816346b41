// The traversal of Buchmann, Dahmen and Schneider, "Merkle Tree Traversal Revisited" (2008).
#pragma once

#include <bit>

#include "hbs/base/cursor.hpp"
#include "hbs/engine/merkle.hpp"
#include "hbs/engine/winternitz.hpp"

namespace hbs::inline HBS_ISA {

/// The traversal for a device with little memory, by Buchmann, Dahmen and Schneider. For a tree of
/// height h, it keeps about 3h + 2^K nodes, and computes at most ceil((h - K) / 2) + 1 leaves for
/// each signature. `K` is from 2 to 25.
///
/// It stores the right nodes of the top K levels. Each lower level has a treehash instance that
/// works towards its next right node, and all of those share one stack. In place of the paper's
/// KEEP it holds the current leaf, from which a left node is a few hashes away, and with which the
/// signer can check the path.
template <unsigned K = 2>
class bds {
  static_assert(K >= 2 && K <= 25, "hbs: BDS needs k from 2 to 25");

  static constexpr unsigned instances_of(unsigned height) { return height > K ? height - K : 0; }

  /// Right nodes 3, 5, 7 and so on, in the rows above `level`.
  static constexpr std::size_t retained_above(unsigned height, unsigned level) {
    const unsigned rows = height - level - 1;
    return (std::size_t{1} << rows) - rows - 1;
  }

  static constexpr std::size_t retained(unsigned height) {
    return retained_above(height + 1, instances_of(height));
  }

 public:
  /// @cond
  static constexpr std::size_t size(std::size_t n, unsigned height) {
    const std::size_t instances = instances_of(height);
    return n * (1 + height + 2 * instances + retained(height)) + 4 * (1 + instances);
  }

  template <class Tree>
  class state {
    using node = typename Tree::node;

   public:
    state(byte_span storage, unsigned height, std::uint32_t leaf)
        : storage_(storage.data()),
          height_(height),
          instances_(instances_of(height)),
          leaf_(leaf) {}

    /// A built tree leaves every instance finished, whichever leaf it starts at.
    void begin() {
      set_position(leaf_);
      for (unsigned level = 0; level < instances_; ++level) set_progress(level, 1U << level);
    }

    void keep(unsigned height, std::uint32_t index, const node& value) {
      if (height == 0 && index == leaf_) current() = value;
      if (index == (leaf_ >> height ^ 1U)) auth()[height] = value;
      if (height < instances_ && index == next_right(leaf_, height)) right(height, index) = value;
      if (height >= instances_ && index % 2 != 0 && index > 1) right(height, index) = value;
    }

    bool seek(detail::keyed_tree<Tree>& at) {
      std::uint32_t position = counter(0);
      // Past this distance it is cheaper to build the tree.
      if (position > leaf_ || leaf_ - position > at.tree.leaves() / (updates() + 1) + 1)
        return false;
      while (position < leaf_) advance(at, position++);
      set_position(position);
      return true;
    }

    bool find(detail::keyed_tree<Tree>& at, node& leaf, std::span<node> path) {
      if (!seek(at)) return false;
      leaf = current();
      detail::copy(detail::flatten(auth()), detail::flatten(path));
      return true;
    }

   private:
    /// The first right node of a level that neither this leaf's path nor an earlier one has used.
    static std::uint32_t next_right(std::uint32_t leaf, unsigned level) {
      return (leaf >> level | 1U) + 2;
    }

    [[nodiscard]] unsigned updates() const { return (instances_ + 1) / 2; }

    /// From leaf s to leaf s + 1: the paper's algorithm 2.
    void advance(detail::keyed_tree<Tree>& at, std::uint32_t s) {
      const auto tau = static_cast<unsigned>(std::countr_one(s));
      const node left = detail::climb_path(at.tree, current(), s, auth().first(tau));
      if (tau == 0) {
        current() = auth()[0];
      } else {
        detail::make_leaves(at.tree, *at.key, s + 1, {&current(), 1});
      }
      auth()[tau] = left;
      for (unsigned level = 0; level < tau; ++level) {
        auth()[level] = right(level, (s + 1) >> level | 1U);
        const bool needed_again = next_right(s + 1, level) >> (height_ - level) == 0;
        if (level < instances_ && needed_again) set_progress(level, 0);
      }
      for (unsigned i = 0; i < updates(); ++i) update(at, s + 1);
    }

    /// Gives one leaf to the unfinished instance whose tail is lowest. That order keeps the heights
    /// on the shared stack distinct, so the stack needs only one node for each.
    void update(detail::keyed_tree<Tree>& at, std::uint32_t leaf) {
      unsigned chosen = instances_;
      unsigned lowest = height_;
      for (unsigned level = 0; level < instances_; ++level) {
        const auto tail = static_cast<unsigned>(std::countr_zero(progress(level) | 1U << level));
        if (progress(level) < 1U << level && tail < lowest) {
          chosen = level;
          lowest = tail;
        }
      }
      if (chosen == instances_) return;
      const std::uint32_t done = progress(chosen);
      const std::uint32_t target = next_right(leaf, chosen);
      const std::uint32_t index = (target << chosen) + done;
      node& value = right(chosen, target);
      detail::make_leaves(at.tree, *at.key, index, {&value, 1});
      detail::fold_main(at.tree, stack().first(chosen), 0, {&value, 1}, index);
      set_progress(chosen, done + 1);
    }

    // The storage: position, each instance's leaves done, the leaf, its path, each instance's
    // node, the shared stack, and the retained nodes from the top down.
    [[nodiscard]] std::uint32_t counter(std::size_t i) const {
      return detail::load_be<std::uint32_t>(storage_ + 4 * i);
    }
    [[nodiscard]] std::uint32_t progress(unsigned level) const { return counter(1 + level); }
    void set_position(std::uint32_t leaf) { detail::store_be(storage_, leaf); }
    void set_progress(std::size_t level, std::uint32_t done) {
      detail::store_be(storage_ + 4 * (1 + level), done);
    }

    std::span<node> nodes(std::size_t first, std::size_t count) {
      const std::size_t offset = 4 * (std::size_t{1} + instances_) + first * Tree::n;
      return detail::as_nodes<Tree::n>({storage_ + offset, count * Tree::n});
    }
    node& current() { return nodes(0, 1)[0]; }
    std::span<node> auth() { return nodes(1, height_); }
    std::span<node> stack() { return nodes(1 + height_ + instances_, instances_); }

    /// Where the right node `index` of a level waits to be needed.
    node& right(unsigned level, std::uint32_t index) {
      if (level < instances_) return nodes(1 + height_ + level, 1)[0];
      return nodes(height_ + 2 * instances_ + retained_above(height_, level) + index / 2, 1)[0];
    }

    std::uint8_t* storage_;
    unsigned height_;
    unsigned instances_;
    std::uint32_t leaf_;
  };
  /// @endcond
};

}  // namespace hbs::inline HBS_ISA
