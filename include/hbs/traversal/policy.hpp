// What a traversal is: a way to find each signature's authentication path.
#pragma once

#include <concepts>
#include <cstddef>

#include "hbs/base/attributes.hpp"

namespace hbs::inline HBS_ISA {

/// `size(n, height)` is the storage that one tree needs. `state<Tree>(storage, height, leaf)` sees
/// that storage on behalf of one leaf, and has:
///
///   begin()                       the tree is about to be built
///   keep(height, index, node)     a node of it; different nodes may come from different threads
///   find(tree, leaf_node, path)   writes the leaf and its path, or returns false
///   seek(tree)                    optional: the costly part of `find`, ahead of it
///
/// The storage may hold anything, so a state must stay in bounds whatever it reads. It need not be
/// right: the signer checks every path against its root, and rebuilds the tree if that fails.
template <class T>
concept traversal_policy = requires(std::size_t n, unsigned height) {
  { T::size(n, height) } -> std::same_as<std::size_t>;
};

}  // namespace hbs::inline HBS_ISA
