// Walks chains on a backend that can change the jobs of many lanes at once.
#pragma once

#include "hbs/engine/tree_hasher.hpp"

namespace hbs::inline HBS_ISA::detail {

template <class Lanes, std::size_t N>
concept has_conveyor = requires { typename Lanes::template conveyor<N, 1, 1>; };

/// Sorts jobs by length into at most 65 ranks, so the order of long jobs is approximate. Rank zero
/// has the jobs with nothing to do.
class length_ranks {
 public:
  static constexpr unsigned most = 65;

  explicit length_ranks(unsigned longest) : shift_(bit_width(longest / 64)) {}

  [[nodiscard]] HBS_INLINE unsigned of(unsigned length) const {
    return (length + (1U << shift_) - 1) >> shift_;
  }

 private:
  unsigned shift_;
};

/// Calls `put(place, i)` to give job i its place in a line. The jobs with nothing to do come first,
/// and their number is returned. The others follow from the longest to the shortest, so that the
/// short ones fill the gaps at the end.
template <class Put>
HBS_INLINE unsigned line_up(std::span<const chain_stretch> jobs, unsigned longest, const Put& put) {
  const length_ranks rank(longest);
  std::array<std::uint32_t, length_ranks::most> next{};
  for (const chain_stretch& job : jobs) ++next[rank.of(job.length())];
  const unsigned idle = std::exchange(next[0], 0);
  for (unsigned r = rank.of(longest), place = idle; r > 0; --r)
    place += std::exchange(next[r], place);
  for (std::uint32_t i = 0; i < jobs.size(); ++i) put(next[rank.of(jobs[i].length())]++, i);
  return idle;
}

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
