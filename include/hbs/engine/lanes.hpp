// Hands batches of chains, of secrets and of parents to a backend's lanes. Each batch picks its
// backend once. If none pays, its jobs run one after another.
#pragma once

#include <bit>

#include "hbs/engine/conveyor.hpp"
#include "hbs/engine/job_order.hpp"
#include "hbs/engine/tree_hasher.hpp"

namespace hbs::inline HBS_ISA::detail {

struct chain_place {
  std::uint32_t leaf;
  std::uint32_t chain;
};

/// Lanes that step together, on one clock.
template <class Lanes, std::size_t N>
struct lane_crew {
  using numbers = std::array<std::uint32_t, Lanes::width>;
  using lane_bits = std::conditional_t<Lanes::width <= 8, std::uint8_t, std::uint32_t>;

  typename Lanes::template node<N> value{};
  numbers leaf{};
  numbers chain{};
  numbers step_at_zero{};
  numbers job;
  numbers due;
  /// The lanes that are due at each time, modulo its size.
  std::array<lane_bits, 64> calendar{};
  std::uint32_t busy = 0;
};

/// A lane that reaches the end of its job takes the longest one left, so the short ones fill the
/// gaps at the end. `load(i, value, lane)` puts in the start of job i and returns its chain_place;
/// `unload`, with the same arguments, takes out its end.
template <class Lanes, class Tree, class Load, class Unload>
HBS_NOINLINE void walk_on_lanes(Tree& tree, std::span<const chain_stretch> jobs, job_queue& queue,
                                const Load& load, const Unload& unload) {
  using crew = lane_crew<Lanes, Tree::n>;
  using lane_bits = typename crew::lane_bits;
  std::array<crew, Lanes::crews> crews;
  std::uint32_t clock = 0;
  const auto refill = [&](crew& of, std::size_t lane) HBS_INLINE_LAMBDA {
    const std::uint32_t next = of.job[lane] = queue.pop();
    const chain_place place = load(next, of.value, lane);
    of.leaf[lane] = place.leaf;
    of.chain[lane] = place.chain;
    of.step_at_zero[lane] = jobs[next].from - clock;
    of.due[lane] = clock + jobs[next].length();
    of.calendar[of.due[lane] % of.calendar.size()] |= static_cast<lane_bits>(1U << lane);
  };
  for (crew& of : crews) {
    for (; of.busy < Lanes::width && !queue.empty(); ++of.busy) refill(of, of.busy);
  }
  for (bool stepped = true; stepped; ++clock) {
    stepped = false;
    for (crew& of : crews) {
      lane_bits& today = of.calendar[clock % of.calendar.size()];
      for (std::uint32_t left = today; left != 0; left &= left - 1) {
        const auto lane = static_cast<std::size_t>(std::countr_zero(left));
        if (of.due[lane] != clock) continue;
        today ^= static_cast<lane_bits>(1U << lane);
        unload(of.job[lane], of.value, lane);
        queue.empty() ? void(--of.busy) : refill(of, lane);
      }
      if (of.busy == 0) continue;
      tree.step(per_lane(of.leaf, 0), per_lane(of.chain, 0), per_lane(of.step_at_zero, clock),
                of.value);
      stepped = true;
    }
  }
}

/// Walks values[i] along jobs[i] of chain first_chain + i.
template <class Tree>
void walk_chains(Tree& tree, std::uint32_t leaf, std::uint32_t first_chain,
                 std::span<const chain_stretch> jobs, std::span<typename Tree::node> values) {
  HBS_ASSERT(jobs.size() == values.size() && first_chain + jobs.size() <= tree.chains);
  if constexpr (Tree::has_batch_hook) {
    tree.inputs.walk_batch(typename Tree::tweak{}, leaf, first_chain, jobs, values);
    return;
  } else if constexpr (Tree::uses_lanes) {
    unsigned total = 0;
    unsigned longest = 1;
    for (const chain_stretch& job : jobs) {
      total += job.length();
      longest = greater(longest, job.length());
    }
    const auto walk = [&]<class Lanes>(Lanes) {
      if constexpr (has_conveyor<Lanes, Tree::n>) {
        walk_on_conveyor<Lanes>(tree, leaf, first_chain, jobs, longest, values);
      } else {
        job_queue queue(jobs, longest);
        walk_on_lanes<Lanes>(
            tree, jobs, queue,
            [=](std::uint32_t i, auto& wide, std::size_t lane) HBS_INLINE_LAMBDA {
              wide.set(lane, values[i]);
              return chain_place{leaf, first_chain + i};
            },
            [=](std::uint32_t i, const auto& wide, std::size_t lane)
                HBS_INLINE_LAMBDA { wide.get(lane, values[i]); });
      }
    };
    // The longest chain sets the pace, so no more lanes than this can be kept busy.
    if (Tree::on_lanes(total / longest, walk)) return;
  }
  for (std::uint32_t i = 0; i < jobs.size(); ++i) {
    tree.walk(leaf, first_chain + i, jobs[i].from, jobs[i].to, values[i]);
  }
}

/// Fills `out` from the front. While lanes pay, `wide(result, at, count)` computes `count` nodes at
/// once. Otherwise `single(at)` computes one.
template <class Tree, class Wide, class Single>
HBS_INLINE void fill_nodes(std::span<typename Tree::node> out, const Wide& wide,
                           const Single& single) {
  for (std::uint32_t at = 0; at < out.size();) {
    const auto left = static_cast<std::uint32_t>(out.size() - at);
    // It is not inlined, so that secrets in `result` lie in the stack that the caller wipes.
    const bool done = Tree::on_lanes(left, [&]<class Lanes>(Lanes) HBS_NOINLINE_LAMBDA {
      const auto count = lesser<std::uint32_t>(left, Lanes::width);
      typename Lanes::template node<Tree::n> result;
      wide(result, at, count);
      for (std::uint32_t lane = 0; lane < count; ++lane) result.get(lane, out[at++]);
    });
    if (!done) single(at++);
  }
}

/// Derives the secret starts of consecutive chains: RFC 8554 appendix A, or SP 800-208
/// section 7.2.1.
template <class Tree>
void derive_chains(Tree& tree, const typename Tree::secret_key& key, std::uint32_t leaf,
                   std::uint32_t first_chain, std::span<typename Tree::node> out) {
  if constexpr (Tree::has_batch_hook && Tree::inputs_type::derives_by_a_step) {
    std::array<chain_stretch, Tree::chain_batch> steps;
    steps.fill({0xFF, 0x100});
    for (auto& value : out) value = key;
    walk_chains(tree, leaf, first_chain, std::span(steps).first(out.size()), out);
    return;
  }
  fill_nodes<Tree>(
      out,
      [&](auto& result, std::uint32_t at, std::uint32_t /*count*/) {
        tree.inputs.derive(result, key, per_lane(leaf), per_lane(lane_positions, first_chain + at));
      },
      [&](std::uint32_t at) { tree.inputs.derive(out[at], key, leaf, first_chain + at); });
}

/// Replaces the front of a row by the parents of its pairs. `address(i)` is that of parent i.
template <class Tree, class Address>
void hash_pairs(Tree& tree, std::span<typename Tree::node> row, const Address& address) {
  fill_nodes<Tree>(
      row.first(row.size() / 2),
      [&]<class Node>(Node& left, std::uint32_t at, std::uint32_t count) {
        Node right{};
        left = right;
        for (std::size_t lane = 0; lane < count; ++lane) {
          left.set(lane, row[2 * (at + lane)]);
          right.set(lane, row[2 * (at + lane) + 1]);
        }
        Tree::tweak::parent(tree.inputs, address(per_lane(lane_positions, at)), left, left, right);
      },
      [&](std::uint32_t at) {
        const std::size_t left = std::size_t{2} * at;
        Tree::tweak::parent(tree.inputs, address(at), row[at], row[left], row[left + 1]);
      });
}

}  // namespace hbs::inline HBS_ISA::detail
