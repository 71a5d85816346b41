// What a signer asks of a family: how its trees follow from the seed, and how they are linked.
#pragma once

#include "hbs/engine/tree_hasher.hpp"

namespace hbs::inline HBS_ISA::detail {

/// Where one level's parts are in a signature.
struct level_layout {
  std::size_t begin;       ///< From here to `end` is all that the level adds.
  std::size_t randomizer;  ///< Of the message, at the bottom level.
  std::size_t values;
  std::size_t path;
  std::size_t end;
};

/// Levels count from the top.
template <class T, class Tree>
concept family_linking =
    requires(parameters set, byte_view seed, byte_view root, unsigned level, std::uint64_t index,
             keyed_tree<Tree> at, typename Tree::node node, byte_span out,
             serial_stream<typename Tree::context> message) {
      { T::layout(set, level) } -> std::same_as<level_layout>;
      // Derives the tree of `level` that `index` uses.
      { T::template derive_tree<Tree>(set, seed, level, index) } -> std::same_as<keyed_tree<Tree>>;
      T::write_public_key(set, seed, root, out);
      // Writes the bottom level's fields, and derives the randomizer into `node`.
      T::write_bottom(at, set, seed, index, out, node);
      // Absorbs all that comes before the message. `node` is the randomizer.
      T::start_message(at.tree, set, root, index, message, node);
      // Writes an upper level's fields, given its child and the child's root. Returns the digest
      // that the level must sign.
      { T::link(at, at.tree, set, level, index, node, out) } -> std::same_as<typename Tree::node>;
    };

template <class Tree>
  requires family_linking<typename Tree::inputs_type::linking, Tree>
using linking_of = typename Tree::inputs_type::linking;

}  // namespace hbs::inline HBS_ISA::detail
