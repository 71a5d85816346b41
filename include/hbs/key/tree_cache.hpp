// The storage that a key's traversal works in.
#pragma once

#include "hbs/engine/scheme.hpp"
#include "hbs/runtime/registry.hpp"
#include "hbs/traversal/cached.hpp"
#include "hbs/traversal/policy.hpp"

namespace hbs::inline HBS_ISA {
namespace detail {

/// What a cache holds for one level, in this order. The top level has only its one tree.
template <class Traversal>
struct level_sizes {
  constexpr level_sizes(const parameters& params, unsigned level)
      : tree(Traversal::size(params.trees[level].n, params.trees[level].height)) {
    if (level == 0 || tree == 0) return;
    const tree_shape shape = params.trees[level];
    const level_layout above = layout_of(params, level - 1);
    link = 2 * std::size_t{shape.n} + above.end - above.begin;
    growth = shape.n + 4 + 2 * std::size_t{shape.n} * (shape.height + 1U);
    trees = 2;
  }

  [[nodiscard]] constexpr std::size_t total() const { return link + growth + trees * tree; }

  std::size_t link = 0;    ///< A tag, the current tree's root, and its parent's signature on that.
  std::size_t growth = 0;  ///< A tag, a count of leaves, and two folds of the next tree.
  std::size_t tree;        ///< The traversal's state. Even and odd trees each have one.
  std::size_t trees = 1;
};

/// Where a level starts in the cache, or for `params.levels`, where the cache ends. The parameters
/// are known to be within limits.
template <class Traversal>
constexpr std::size_t cache_offset(const parameters& params, unsigned level) {
  std::size_t offset = 0;
  for (unsigned above = 0; above < level; ++above)
    offset += level_sizes<Traversal>(params, above).total();
  return offset;
}

}  // namespace detail

/// Refers to the storage in which a traversal keeps a key's tree nodes. The caller owns the
/// storage.
///
/// The storage holds no secret and never decides an index, and whatever is read from it is
/// authenticated. So it may be kept anywhere. If it is lost or damaged, the only cost is building a
/// tree again.
template <signature_scheme Scheme, traversal_policy Traversal = cached<>>
class tree_cache {
 public:
  /// Returns the bytes of storage that a key with these parameters needs, or zero if no set can
  /// have them.
  static constexpr std::size_t size(const parameters& params) {
    return detail::within_limits(params) ? detail::cache_offset<Traversal>(params, params.levels)
                                         : 0;
  }

  /// Returns the bytes of storage that a key needs, if `Scheme` is a named set.
  static constexpr std::size_t size()
    requires requires { Scheme::params; }
  {
    return size(Scheme::params);
  }

  /// Makes a cache without storage, which is enough for `recompute`.
  tree_cache() = default;
  /// Refers to `storage`, which needs at least `size()` bytes and may hold anything at first.
  explicit tree_cache(byte_span storage) : storage_(storage) {}

  /// Returns the storage that the constructor was given.
  [[nodiscard]] byte_span storage() const { return storage_; }

 private:
  byte_span storage_;
};

}  // namespace hbs::inline HBS_ISA
