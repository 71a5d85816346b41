// The last steps of every verification: the path to the root, and the verdict.
#pragma once

#include "hbs/base/bytes.hpp"
#include "hbs/base/verdict.hpp"
#include "hbs/engine/merkle.hpp"

namespace hbs::inline HBS_ISA::detail {

/// Inside a verifier: nothing is wrong so far. It never reaches a caller.
inline constexpr verdict undecided{0x33};

/// climb_to_root, with the keys and masks of many heights drawn at once.
template <class Lanes, class Tree, class Reader>
HBS_NOINLINE void climb_with_lanes(Tree& tree, typename Tree::node& node, std::uint32_t leaf,
                                   Reader& in) {
  using tweak = typename Tree::tweak;
  typename tweak::template pads<typename Lanes::template node<Tree::n>> all;
  for (unsigned height = 0; height < tree.height; ++height) {
    const std::size_t lane = height % Lanes::width;
    if (lane == 0) {
      lane_numbers parents{};
      for (unsigned i = 0; height + i < tree.height; ++i) parents[i] = leaf >> (height + i + 1);
      tweak::draw(tree.inputs,
                  tree.node_address(per_lane(lane_positions, height), per_lane(parents, 0)), all);
    }
    typename tweak::template pads<typename Tree::node> own;
    all.key.get(lane, own.key);
    all.left.get(lane, own.left);
    all.right.get(lane, own.right);
    typename Tree::node sibling;
    in.read(sibling);
    const bool is_right = (leaf >> height) % 2 != 0;
    tweak::parent_under(tree.inputs, own, node, is_right ? sibling : node,
                        is_right ? node : sibling);
  }
}

/// Takes a leaf to the root, by the authentication path that `in` is at. RFC 8554 algorithm 6a step
/// 4; the loop of RFC 8391 algorithm 13.
template <class Tree, class Reader>
HBS_NOINLINE void climb_to_root(Tree& tree, typename Tree::node& node, std::uint32_t leaf,
                                Reader& in) {
  HBS_ASSERT(leaf < tree.leaves());
  if constexpr (Tree::uses_lanes && std::is_same_v<typename Tree::tweak, bitmask_tweak>) {
    const auto wide = [&]<class Lanes>(Lanes) { climb_with_lanes<Lanes>(tree, node, leaf, in); };
    if (Tree::on_lanes(tree.height, wide)) return;
  }
  for (unsigned height = 0; height < tree.height; ++height) {
    typename Tree::node sibling;
    in.read(sibling);
    climb(tree, node, leaf, height, sibling);
  }
}

/// Compares the roots: RFC 8554 algorithm 6 step 4, and the end of RFC 8391 algorithms 14 and 17.
/// No other place finds a signature `valid`.
///
/// A glitch may make the core skip any one instruction, so none here produces `valid`. The roots
/// are compared twice, and each comparison shifts in half of it; together they push out whatever
/// `answer` held before. `volatile` keeps the compiler from merging them.
template <class Tree, class Reader>
verdict decide(const Tree& tree, const Reader& in, const typename Tree::node& computed,
               const typename Tree::node& root) {
  constexpr std::uint32_t half = static_cast<std::uint32_t>(verdict::valid) >> 16U;
  static_assert(verdict{half << 16U | half} == verdict::valid && verdict{0} == verdict::invalid);

  if (in.failed()) return verdict::read_failed;
  if (tree.failed()) return verdict::hash_failed;
  const volatile std::uint8_t* const found = computed.data();
  volatile std::uint32_t answer = 0;
  for (int pass = 0; pass < 2; ++pass) {
    unsigned difference = 0;
    for (std::size_t i = 0; i < root.size(); ++i) {
      difference |= static_cast<unsigned>(found[i] ^ root[i]);
    }
    answer = answer << 16U | (difference == 0 ? half : 0);
  }
  // NOLINTNEXTLINE(clang-analyzer-optin.core.EnumCastOutOfRange): only a fault splits the halves
  return verdict{answer};
}

}  // namespace hbs::inline HBS_ISA::detail
