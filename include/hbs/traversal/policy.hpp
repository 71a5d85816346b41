// What a traversal is: a way to find each signature's authentication path.
#pragma once

#include <concepts>
#include <cstddef>

#include "hbs/base/attributes.hpp"

namespace hbs::inline HBS_ISA {

/// A traversal decides which nodes of a tree the cache keeps, and finds each signature's
/// authentication path from them. The built-in ones are `cached`, `bds` and `recompute`.
///
/// `T::size(n, height)` returns the bytes of storage that one tree needs.
/// `T::state<Tree>(storage, height, leaf)` works on that storage for one leaf, and has these
/// members:
///
/// - `begin()` is called when the tree is about to be built.
/// - `keep(height, index, node)` is given each node that is built. Different nodes may come from
///   different threads.
/// - `find(tree, leaf_node, path)` writes the leaf and its path, or returns false if it cannot.
/// - `seek(tree)` is optional. It does the costly part of `find` in advance.
///
/// The storage may hold anything, so a state must stay in bounds whatever it reads. Its path need
/// not be right: the signer checks every path against the root, and rebuilds the tree if that
/// fails.
template <class T>
concept traversal_policy = requires(std::size_t n, unsigned height) {
  { T::size(n, height) } -> std::same_as<std::size_t>;
};

}  // namespace hbs::inline HBS_ISA
