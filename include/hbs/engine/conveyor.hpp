// Walks chains on a conveyor, which is a backend's way to refill many of its lanes at once.
#pragma once

#include "hbs/engine/job_order.hpp"
#include "hbs/engine/tree_hasher.hpp"

namespace hbs::inline HBS_ISA::detail {

template <class Lanes, std::size_t N>
concept has_conveyor = requires { typename Lanes::template conveyor<N, 1, 1>; };

/// How many chains of one key share a conveyor. That is all the chains of a standard set, unless
/// its digits have one bit. A larger conveyor would deepen the stack that each signature wipes.
inline constexpr unsigned most_on_conveyor = 144;

template <class Lanes, class Tree>
using key_conveyor =
    typename Lanes::template conveyor<Tree::n, 1, lesser(Tree::chain_batch, most_on_conveyor)>;

/// The stack that the largest of a hash's conveyors takes for one key, or zero if it has none.
template <class Tree, class... Lanes>
constexpr std::size_t conveyor_size(lane_choice<Lanes...> /*backends*/) {
  std::size_t largest = 0;
  const auto consider = [&]<class One>(One) {
    if constexpr (has_conveyor<One, Tree::n>)
      largest = greater(largest, sizeof(key_conveyor<One, Tree>));
  };
  (consider(Lanes{}), ...);
  return largest;
}

/// Walks values[i] along jobs[i] of chain first_chain + i. No job is longer than `longest`.
template <class Lanes, class Tree>
HBS_NOINLINE void walk_on_conveyor(Tree& tree, std::uint32_t leaf, std::uint32_t first_chain,
                                   std::span<const chain_stretch> jobs, unsigned longest,
                                   std::span<typename Tree::node> values) {
  key_conveyor<Lanes, Tree> lanes;
  for (std::uint32_t first = 0; first < jobs.size(); first += most_on_conveyor) {
    const auto some =
        jobs.subspan(first, lesser<std::size_t>(most_on_conveyor, jobs.size() - first));
    typename Tree::node* const nodes = &values[first];
    const unsigned idle =
        line_up(some, longest, [&](std::size_t place, std::uint32_t i) HBS_INLINE_LAMBDA {
          lanes.put(place, nodes[i], some[i], {i});
        });
    lanes.run(idle, some.size(), nodes, [&]() HBS_INLINE_LAMBDA {
      tree.step(per_lane(leaf), per_lane(lanes.label(0), first_chain + first),
                per_lane(lanes.step(), 0), lanes.value());
    });
  }
}

}  // namespace hbs::inline HBS_ISA::detail
