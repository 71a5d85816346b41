// Builds each lower level's next tree a little with every signature, so that no signature has to
// wait for a whole tree.
#pragma once

#include "hbs/key/cached_trees.hpp"
#include "hbs/runtime/suites.hpp"

namespace hbs::inline HBS_ISA::detail {

/// A tree under way: two separate folds of its first leaves, each with a stack and then a root.
template <class Tree, class Traversal, unsigned MaxHeight>
class growing_tree {
  using node = typename Tree::node;
  using trees_type = cached_trees<Tree, Traversal, MaxHeight>;

 public:
  /// Builds a lower tree now, for the signature that will first need it.
  HBS_NOINLINE static status prepare(trees_type trees, unsigned level, std::uint64_t index) {
    growing_tree whole(trees, level, index);
    node& root = whole.fold(0).back();
    if (const status built = trees.build(level, index, root, {}); built != status::ok) return built;
    if (const status same = trees.confirm(level, index, root); same != status::ok) return same;
    whole.fold(1).back() = root;
    whole.save(whole.shape().leaves());
    return status::ok;
  }

  /// Does this signature's share of the level's next tree: one leaf, or more if it is behind.
  HBS_NOINLINE static void grow_next(trees_type trees, unsigned level, std::uint64_t index) {
    const parameters& params = trees.params();
    const unsigned span_height = params.height_from(level);
    if (!trees.keeps_trees || span_height >= 64) return;
    const std::uint64_t next = (params.tree_at(level, index) + 1) << span_height;
    const std::uint32_t leaves = params.trees[level].leaves();
    if (next == 0 || next >= params.capacity() || next - index > leaves) return;
    const auto signatures_left = static_cast<std::uint32_t>(next - index);
    growing_tree tree(trees, level, next);
    const std::uint32_t done = tree.load();
    if (leaves - done < signatures_left) return;
    const std::uint32_t share = (leaves - done + signatures_left - 1) / signatures_left;
    if (tree.advance(done, done + share)) tree.save(done + share);
  }

  /// Completes a tree that `grow_next` or `prepare` began. `found` says whether there was one.
  HBS_NOINLINE static status finish(trees_type trees, unsigned level, std::uint64_t index,
                                    node& root, bool& found) {
    growing_tree tree(trees, level, index);
    const std::uint32_t done = tree.load();
    found = done != 0;
    if (!found) return status::ok;
    if (!tree.advance(done, tree.shape().leaves())) return status::hash_failed;
    root = tree.fold(0).back();
    return !trees.cache->twice || equal(tree.fold(1).back(), root) ? status::ok
                                                                   : status::fault_detected;
  }

 private:
  growing_tree(trees_type trees, unsigned level, std::uint64_t index)
      : record_{trees.cache,
                trees.cache->twice ? record_kind::double_growth : record_kind::single_growth, level,
                index} {}

  [[nodiscard]] tree_shape shape() const { return record_.cache->key->params.trees[record_.level]; }

  std::span<node> fold(std::size_t which) {
    return std::span(nodes_).subspan(which * (shape().height + 1U), shape().height + 1U);
  }
  byte_span both_folds() { return flatten(std::span(nodes_).first(2 * fold(0).size())); }

  /// Returns how many leaves are done. That is zero if the cache has no record of this tree.
  std::uint32_t load() {
    bytes<4> done;
    if (record_.load(done, both_folds())) return load_be<std::uint32_t>(done.data());
    nodes_ = {};
    return 0;
  }

  void save(std::uint32_t leaves) {
    bytes<4> done;
    store_be(done.data(), leaves);
    record_.save(done, both_folds());
  }

  /// Adds leaves `from` to `to` - 1. Returns false if the hash failed.
  bool advance(std::uint32_t from, std::uint32_t to) {
    if (from >= to) return true;
    const trees_type trees{record_.cache};
    const unsigned span_height = trees.params().height_from(record_.level);
    auto state = trees.state_of(record_.level,
                                span_height < 64 ? record_.index >> span_height << span_height : 0);
    if (from == 0) state.begin();
    for (std::size_t which = 0; which < (trees.cache->twice ? 2U : 1U); ++which) {
      keyed_tree<Tree> at = trees.tree_at(record_.level, record_.index);
      fold(which).back() = grow(at, fold(which).first(at.tree.height), from, to,
                                [&](unsigned height, std::uint32_t i, const node& value) {
                                  if (which == 0) state.keep(height, i, value);
                                });
      if (at.tree.failed()) return false;
    }
    return true;
  }

  cache_record<Tree, Traversal> record_;
  std::array<node, 2 * (MaxHeight + 1)> nodes_{};
};

/// The operation that builds one level's tree, ready for `index`. The top one's root goes to
/// `root`.
template <class Traversal, unsigned MaxHeight>
struct build_level {
  static constexpr bool is_compiled = std::same_as<Traversal, cached<>>;

  template <class Tree>
  HBS_INLINE static status run(const keyed_cache& cache, unsigned level, std::uint64_t index,
                               byte_span root, checkpoint* kept) {
    const cached_trees<Tree, Traversal, MaxHeight> trees{&cache};
    if constexpr (decltype(trees)::keeps_trees) {
      if (level != 0) return growing_tree<Tree, Traversal, MaxHeight>::prepare(trees, level, index);
    }
    HBS_ASSERT(level == 0);
    return trees.build(0, index, as_nodes<Tree::n>(root)[0], {}, kept);
  }
};

/// Runs build_level for the levels from `first` to `end` - 1, until one fails.
template <class Scheme, class Traversal, class Profile>
HBS_INLINE status build_levels(const keyed_cache& cache, unsigned first, unsigned end,
                               std::uint64_t index, byte_span root = {},
                               checkpoint* kept = nullptr) {
  using operation = build_level<Traversal, scheme_traits<Scheme>::max_height>;
  status built = status::ok;
  for (unsigned level = first; level < end && built == status::ok; ++level)
    built =
        run_for_key<operation, Scheme, Profile>(cache.key->params, cache, level, index, root, kept);
  return built;
}

/// How many levels have a tree in the cache. The top tree is built even for a cache that keeps
/// none.
template <class Scheme, class Traversal, class Profile>
constexpr unsigned cached_levels(const parameters& params) {
  using trees =
      cached_trees<tree_of<Scheme, Profile>, Traversal, scheme_traits<Scheme>::max_height>;
  return trees::keeps_trees ? params.levels : 1;
}

}  // namespace hbs::inline HBS_ISA::detail
