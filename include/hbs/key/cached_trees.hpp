// The trees of one key, in untrusted storage.
//
// A path is believed when it leads to a root that is believed. The top root is part of the key. A
// lower root is believed when it has just been computed, or when it comes from a tagged record.
// Everything is copied out of the storage before it is checked.
#pragma once

#include "hbs/key/cache_records.hpp"
#include "hbs/traversal/build.hpp"

namespace hbs::inline HBS_ISA::detail {

template <class Tree, class Traversal, unsigned MaxHeight>
struct cached_trees {
  using node = typename Tree::node;
  using traversal_state = typename Traversal::template state<Tree>;
  static constexpr bool keeps_trees = Traversal::size(Tree::n, MaxHeight) != 0;

  [[nodiscard]] const parameters& params() const { return cache->key->params; }

  [[nodiscard]] HBS_INLINE keyed_tree<Tree> tree_at(unsigned level, std::uint64_t index) const {
    return derive_tree<Tree>(*cache->key, level, index);
  }

  /// The traversal's view of that tree, for the leaf that `index` uses.
  [[nodiscard]] traversal_state state_of(unsigned level, std::uint64_t index) const {
    const level_sizes<Traversal> size(params(), level);
    const std::size_t at = cache_offset<Traversal>(params(), level) + size.link + size.growth +
                           (params().tree_at(level, index) % 2 != 0 ? size.tree : 0);
    return {cache->storage.subspan(at, size.tree), params().trees[level].height,
            params().leaf_at(level, index)};
  }

  /// Builds the tree that `index` uses, ready for that index. Writes its path unless that is empty.
  HBS_INLINE status build(unsigned level, std::uint64_t index, node& root, std::span<node> path,
                          checkpoint* kept = nullptr) const {
    const std::uint32_t leaf = params().leaf_at(level, index);
    traversal_state state = state_of(level, index);
    state.begin();
    const auto observe = [&](unsigned height, std::uint32_t i, const node& value) {
      state.keep(height, i, value);
      if (!path.empty() && i == (leaf >> height ^ 1U)) path[height] = value;
    };
    return root_from_seed(level, index, root, observe, kept);
  }

  /// Computes a lower root a second time.
  [[nodiscard]] HBS_NOINLINE status confirm(unsigned level, std::uint64_t index,
                                            const node& root) const {
    if (!cache->twice) return status::ok;
    node again;
    const status built = root_from_seed(level, index, again, {}, nullptr);
    return built == status::ok && !equal(again, root) ? status::fault_detected : built;
  }

  HBS_NOINLINE status root_from_seed(unsigned level, std::uint64_t index, node& root,
                                     node_observer<Tree> observe, checkpoint* kept) const {
    keyed_tree<Tree> at = tree_at(level, index);
    return build_tree<MaxHeight>(at, root, observe, *cache->options, kept);
  }

  const keyed_cache* cache;
};

}  // namespace hbs::inline HBS_ISA::detail
