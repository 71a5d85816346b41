// Takes signatures of one tree to its root, with the lanes filled across them.
#pragma once

#include <optional>

#include "hbs/engine/decision.hpp"
#include "hbs/engine/winternitz.hpp"

namespace hbs::inline HBS_ISA::detail {

/// A signature whose message has been hashed.
template <class Checker, class Reader>
struct batch_member {
  Checker checker;
  typename Checker::node value;
  byte_view signature;
  Reader in;
  verdict* answer;
  std::uint32_t leaf = 0;
  const batch_member* after = nullptr;  ///< The one that will have its lane next, if that is known.

  /// The chain values that `in` is at, from `first` on.
  template <class Node>
  [[nodiscard]] const Node* values(std::size_t first) const {
    return &node_at<sizeof(Node)>(&signature[in.offset() + first * sizeof(Node)]);
  }
};

/// Walks ends.size() chains of each member to their ends, starting at chain `first`, in whichever
/// lane is free. Lane i of ends[j] gets the end of member i's chain first + j.
template <class Lanes, class Tree, class Member, class Wide>
void walk_together(Tree& tree, std::span<const Member> group,
                   std::span<const std::optional<digit_string<Tree>>> digits, std::uint32_t first,
                   std::span<Wide> ends) {
  using node = typename Tree::node;
  constexpr std::uint32_t width = Lanes::width;
  HBS_ASSERT(group.size() <= width && ends.size() * width <= max_jobs);
  const auto count = static_cast<std::uint32_t>(ends.size());
  const auto top = static_cast<std::uint16_t>(tree.chain_end());
  // A batch is seldom in the cache, and its chains are taken in no order that a CPU can predict. So
  // each chain fetches one of those that come next.
  const std::uint32_t ahead = lesser(count, tree.chains - first - count);
  std::array<const node*, width> starts;
  std::array<const node*, width> next;
  std::array<chain_stretch, max_jobs> room;
  const auto jobs = std::span(room).first(count * width);
  if (group.size() < width) room = {};
  for (std::size_t i = 0; i < group.size(); ++i) {
    starts[i] = group[i].template values<node>(first);
    const bool ends_here = ahead == 0 && group[i].after != nullptr;
    next[i] = ends_here ? group[i].after->template values<node>(0) : starts[i] + ahead;
    // NOLINTNEXTLINE(bugprone-unchecked-optional-access): each member has one
    digits[i]->for_each(first, count, [&](unsigned j, std::uint16_t digit) HBS_INLINE_LAMBDA {
      jobs[j * width + i] = {digit, top};
      if (digit == top) ends[j].set(i, starts[i][j]);
    });
  }
  job_queue queue(jobs, top);
  walk_on_lanes<Lanes>(
      tree, jobs, queue,
      [&](std::uint32_t job, Wide& wide, std::size_t lane) HBS_INLINE_LAMBDA {
        HBS_PREFETCH(&next[job % width][job / width]);
        wide.set(lane, starts[job % width][job / width]);
        return chain_place{group[job % width].leaf, first + job / width};
      },
      [=](std::uint32_t job, const Wide& wide, std::size_t lane)
          HBS_INLINE_LAMBDA { ends[job / width].set(job % width, wide, lane); });
}

/// leaf_from_signature for each member. Their signatures are known to be long enough.
template <class Lanes, class Tree, class Member>
HBS_NOINLINE void leaves_from_signatures(Tree& tree, std::span<Member> group) {
  lane_numbers leaves{};
  std::array<std::optional<digit_string<Tree>>, Lanes::width> digits;
  for (std::size_t i = 0; i < group.size(); ++i) {
    leaves[i] = group[i].leaf;
    digits[i].emplace(tree, group[i].value);
  }
  using leaf_type = leaf_hasher<Tree, Lanes>;
  leaf_type hasher(tree, per_lane(leaves, 0));
  typename leaf_type::compressor compressor(hasher);
  std::array<typename leaf_type::node, max_jobs / Lanes::width> ends;
  if (group.size() < Lanes::width) ends = {};
  for (std::uint32_t chain = 0; chain < tree.chains; ++chain) {
    if (chain % ends.size() == 0) {
      const auto window =
          std::span(ends).first(lesser<std::size_t>(ends.size(), tree.chains - chain));
      walk_together<Lanes, Tree, Member>(tree, group, digits, chain, window);
    }
    compressor.absorb(hasher, {&ends[chain % ends.size()], 1}, chain, chain + 1 == tree.chains);
  }
  for (Member& one : group) one.in.seek(one.in.offset() + tree.chains * Tree::n);
  auto& end = ends[(tree.chains - 1U) % ends.size()];
  tree.inputs.finish_leaf(end, tree.height, per_lane(leaves, 0));
  for (std::size_t i = 0; i < group.size(); ++i) end.get(i, group[i].value);
}

/// climb_to_root for each member.
template <class Lanes, class Tree, class Member>
HBS_NOINLINE void climb_to_roots(Tree& tree, std::span<Member> group) {
  typename Lanes::template node<Tree::n> left{};
  typename Lanes::template node<Tree::n> right{};
  lane_numbers parents{};
  for (unsigned height = 0; height < tree.height; ++height) {
    for (std::size_t i = 0; i < group.size(); ++i) {
      typename Tree::node sibling;
      group[i].in.read(sibling);
      const std::uint32_t index = group[i].leaf >> height;
      (index % 2 != 0 ? right : left).set(i, group[i].value);
      (index % 2 != 0 ? left : right).set(i, sibling);
      parents[i] = index / 2;
    }
    Tree::tweak::parent(tree.inputs, tree.node_address(height, per_lane(parents, 0)), left, left,
                        right);
    for (std::size_t i = 0; i < group.size(); ++i) left.get(i, group[i].value);
  }
}

/// Takes one signature through one layer, by the same steps as the checker's `check`.
template <class Member>
void climb_layer(const std::uint8_t* key, Member& one, unsigned layer) {
  const std::uint32_t leaf = one.checker.enter_layer(layer);
  leaf_from_signature(one.checker.tree, leaf, one.value, one.in);
  if (!one.checker.reach_path(key, one.in)) *one.answer = verdict::wrong_signature_type;
  climb_to_root(one.checker.tree, one.value, leaf, one.in);
}

/// The same for the bottom layer, with one signature in each lane.
template <class Lanes, class Member>
void climb_bottom_layer(const std::uint8_t* key, std::span<Member> group) {
  auto& tree = group[0].checker.tree;
  for (Member& one : group) one.leaf = one.checker.enter_layer(0);
  leaves_from_signatures<Lanes>(tree, group);
  for (Member& one : group) {
    if (!one.checker.reach_path(key, one.in)) *one.answer = verdict::wrong_signature_type;
  }
  climb_to_roots<Lanes>(tree, group);
}

}  // namespace hbs::inline HBS_ISA::detail
