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

/// The jobs for `count` consecutive chains of each signature in a group. Job j * width + i is chain
/// `first` + j of signature i. If the group has fewer signatures than lanes, the spare jobs are
/// empty.
template <class Tree, class Lanes>
struct chain_window {
  using node = typename Tree::node;
  static constexpr std::uint32_t width = Lanes::width;
  /// A conveyor copies every job, so its windows are smaller. That keeps the stack within 80 KB.
  static constexpr std::uint32_t most_jobs = has_conveyor<Lanes, Tree::n> ? 384 : max_jobs;

  /// `at_end(j, i, value)` is told of each chain that is at its end already.
  template <class Member, class AtEnd>
  HBS_INLINE chain_window(const Tree& tree, std::span<const Member> group,
                          std::span<const std::optional<digit_string<Tree>>> digits,
                          std::uint32_t first_chain, std::size_t chains, const AtEnd& at_end)
      : first(first_chain), count(static_cast<std::uint32_t>(chains)) {
    HBS_ASSERT(!group.empty() && group.size() <= width && count * width <= most_jobs);
    const auto top = static_cast<std::uint16_t>(tree.chain_end());
    const std::uint32_t ahead = lesser(count, tree.chains - first - count);
    if (group.size() < width) room = {};
    for (std::size_t i = 0; i < width; ++i) {
      const Member& one = group[i < group.size() ? i : 0];
      leaves[i] = one.leaf;
      starts[i] = one.template values<node>(first);
      const bool ends_here = ahead == 0 && one.after != nullptr;
      next[i] = ends_here ? one.after->template values<node>(0) : starts[i] + ahead;
      if (i >= group.size()) continue;
      // NOLINTNEXTLINE(bugprone-unchecked-optional-access): each member has one
      digits[i]->for_each(first, count, [&](unsigned j, std::uint16_t digit) HBS_INLINE_LAMBDA {
        room[j * width + i] = {digit, top};
        if (digit == top) at_end(j, i, starts[i][j]);
      });
    }
  }

  [[nodiscard]] HBS_INLINE std::span<const chain_stretch> jobs() const {
    return std::span(room).first(count * width);
  }
  [[nodiscard]] HBS_INLINE const node& start(std::uint32_t job) const {
    return starts[job % width][job / width];
  }
  [[nodiscard]] HBS_INLINE chain_place place(std::uint32_t job) const {
    return {leaves[job % width], first + job / width};
  }

  /// Prefetches the value that the job with this number will start from in the next window. A batch
  /// is seldom in the cache, and its chains are taken in no order that a CPU can predict.
  HBS_INLINE void fetch_after(std::uint32_t job) const {
    HBS_PREFETCH(&next[job % width][job / width]);
  }

  std::uint32_t first;
  std::uint32_t count;
  std::array<std::uint32_t, width> leaves;
  std::array<const node*, width> starts;
  std::array<const node*, width> next;
  std::array<chain_stretch, most_jobs> room;
};

/// Walks ends.size() chains of each member to their ends, starting at chain `first`, in whichever
/// lane is free. Lane i of ends[j] gets the end of member i's chain first + j.
template <class Lanes, class Tree, class Member, class Wide>
void walk_together(Tree& tree, std::span<const Member> group,
                   std::span<const std::optional<digit_string<Tree>>> digits, std::uint32_t first,
                   std::span<Wide> ends) {
  constexpr std::uint32_t width = Lanes::width;
  const chain_window<Tree, Lanes> window(tree, group, digits, first, ends.size(),
                                         [=](std::size_t j, std::size_t i, const auto& end)
                                             HBS_INLINE_LAMBDA { ends[j].set(i, end); });
  job_queue queue(window.jobs(), tree.chain_end());
  walk_on_lanes<Lanes>(
      tree, window.jobs(), queue,
      [&](std::uint32_t job, Wide& wide, std::size_t lane) HBS_INLINE_LAMBDA {
        window.fetch_after(job);
        wide.set(lane, window.start(job));
        return window.place(job);
      },
      [=](std::uint32_t job, const Wide& wide, std::size_t lane)
          HBS_INLINE_LAMBDA { ends[job / width].set(job % width, wide, lane); });
}

/// The same on a conveyor.
template <class Lanes, class Tree, class Member, class Wide>
  requires has_conveyor<Lanes, Tree::n>
HBS_NOINLINE void walk_together(Tree& tree, std::span<const Member> group,
                                std::span<const std::optional<digit_string<Tree>>> digits,
                                std::uint32_t first, std::span<Wide> ends) {
  const chain_window<Tree, Lanes> window(tree, group, digits, first, ends.size(),
                                         [](const auto&... /*chain*/) {});
  const auto jobs = window.jobs();
  typename Lanes::template conveyor<Tree::n, 3, chain_window<Tree, Lanes>::most_jobs> lanes;
  const unsigned idle =
      line_up(jobs, tree.chain_end(), [&](std::size_t at, std::uint32_t job) HBS_INLINE_LAMBDA {
        const chain_place place = window.place(job);
        lanes.put(at, window.start(job), jobs[job], {job, place.leaf, place.chain});
      });
  // To save stack, the conveyor writes plain nodes into `ends`, which are then transposed in place.
  static_assert(sizeof(Wide) == Lanes::width * Tree::n);
  auto* const nodes = reinterpret_cast<typename Tree::node*>(ends.data());
  std::uint32_t fetched = 0;
  lanes.run(idle, jobs.size(), nodes, [&]() HBS_INLINE_LAMBDA {
    // With digits of four bits, about five jobs finish in a step. The prefetches keep that pace.
    repeat<5>([&](std::size_t /*k*/) HBS_INLINE_LAMBDA {
      if (fetched < jobs.size()) window.fetch_after(fetched++);
    });
    tree.step(per_lane(lanes.label(1), 0), per_lane(lanes.label(2), 0), per_lane(lanes.step(), 0),
              lanes.value());
  });
  for (Wide& end : ends) Lanes::transpose(end);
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
  std::array<typename leaf_type::node, chain_window<Tree, Lanes>::most_jobs / Lanes::width> ends;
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
