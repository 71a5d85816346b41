// The seam between the engine and the backends: batches of chains, of secrets and of parents.
// Each picks a backend once, and falls back to one job after another.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>

#include "hbs/engine/tree.hpp"

namespace hbs::detail {

/// The stretch of a chain to walk.
struct chain_job {
  std::uint16_t from;
  std::uint16_t to;

  [[nodiscard]] unsigned length() const { return unsigned{to} - from; }
};

/// The jobs that have work to do, longest first, to a sixty-fourth of the longest.
class job_queue {
 public:
  job_queue(std::span<const chain_job> jobs, unsigned longest) {
    const auto shift = static_cast<unsigned>(std::bit_width(longest / 64));
    const auto rank = [&](const chain_job& job) { return (longest - job.length()) >> shift; };
    std::array<std::uint16_t, 64> starts{};
    for (const chain_job& job : jobs) starts[rank(job)] += std::uint16_t{job.length() != 0};
    for (std::uint16_t& start : std::span(starts).first((longest >> shift) + 1)) {
      const std::uint16_t count = start;
      start = static_cast<std::uint16_t>(size_);
      size_ += count;
    }
    for (std::size_t i = 0; i < jobs.size(); ++i) {
      if (jobs[i].length() != 0) order_[starts[rank(jobs[i])]++] = static_cast<std::uint16_t>(i);
    }
  }

  [[nodiscard]] bool empty() const { return next_ == size_; }
  unsigned pop() { return order_[next_++]; }

 private:
  std::array<std::uint16_t, max_jobs> order_;
  unsigned size_ = 0;
  unsigned next_ = 0;
};

struct chain_place {
  std::uint32_t leaf;
  std::uint32_t chain;
};

/// All lanes step together on one clock. A lane that reaches the end of its job takes the longest
/// one left, so the short ones fill the gaps at the end. `place_of(i)` is the chain of job i.
template <class Lanes, class Tree, class Place>
void walk_on_lanes(Tree& tree, std::span<const chain_job> jobs,
                   std::span<typename Tree::node> values, job_queue& queue, const Place& place_of) {
  typename Lanes::template node<Tree::n> value{};
  lane_numbers leaf{};
  lane_numbers chain{};
  lane_numbers step_at_zero{};
  std::array<std::uint32_t, Lanes::width> job;
  std::array<std::uint32_t, Lanes::width> due;
  // The lanes that are due at each time, modulo its size.
  std::array<std::uint32_t, 64> calendar{};
  std::uint32_t clock = 0;
  std::uint32_t busy = 0;
  const auto refill = [&](std::size_t lane) HBS_INLINE_LAMBDA {
    const std::uint32_t next = job[lane] = queue.pop();
    const chain_place place = place_of(next);
    leaf[lane] = place.leaf;
    chain[lane] = place.chain;
    step_at_zero[lane] = jobs[next].from - clock;
    due[lane] = clock + jobs[next].length();
    calendar[due[lane] % calendar.size()] |= 1U << lane;
    value.set(lane, values[next]);
  };
  for (; busy < Lanes::width && !queue.empty(); ++busy) refill(busy);
  while (busy != 0) {
    tree.step(per_lane(leaf, 0), per_lane(chain, 0), per_lane(step_at_zero, clock++), value);
    std::uint32_t& today = calendar[clock % calendar.size()];
    for (std::uint32_t left = today; left != 0; left &= left - 1) {
      const auto lane = static_cast<std::size_t>(std::countr_zero(left));
      if (due[lane] != clock) continue;
      today &= ~(1U << lane);
      value.get(lane, values[job[lane]]);
      queue.empty() ? void(--busy) : refill(lane);
    }
  }
}

/// Walks values[i] along jobs[i] of chain first_chain + i.
template <class Tree>
void walk_chains(Tree& tree, std::uint32_t leaf, std::uint32_t first_chain,
                 std::span<const chain_job> jobs, std::span<typename Tree::node> values) {
  if constexpr (Tree::chain_batch > 1) {
    unsigned total = 0;
    unsigned longest = 1;
    for (const chain_job& job : jobs) {
      total += job.length();
      longest = greater(longest, job.length());
    }
    job_queue queue(jobs, longest);
    // The longest chain sets the pace, so no more lanes than this can be kept busy.
    if (Tree::on_lanes(total / longest, [&]<class Lanes>(Lanes) {
          walk_on_lanes<Lanes>(tree, jobs, values, queue,
                               [=](std::uint32_t i) { return chain_place{leaf, first_chain + i}; });
        })) {
      return;
    }
  }
  for (std::uint32_t i = 0; i < jobs.size(); ++i) {
    tree.walk(leaf, first_chain + i, jobs[i].from, jobs[i].to, values[i]);
  }
}

/// Fills `out` from the front: by `wide(lanes, result, at, count)` while that pays, and otherwise
/// by `single(at)`.
template <class Tree, class Wide, class Single>
HBS_INLINE void fill_nodes(std::span<typename Tree::node> out, const Wide& wide,
                           const Single& single) {
  for (std::uint32_t at = 0; at < out.size();) {
    const auto left = static_cast<std::uint32_t>(out.size() - at);
    const bool done = Tree::on_lanes(left, [&]<class Lanes>(Lanes) {
      const auto count = lesser<std::uint32_t>(left, Lanes::width);
      typename Lanes::template node<Tree::n> result;
      wide(result, at, count);
      for (std::uint32_t lane = 0; lane < count; ++lane) result.get(lane, out[at++]);
    });
    if (!done) single(at++);
  }
}

/// The secret starts of consecutive chains.
template <class Tree>
void derive_chains(Tree& tree, const typename Tree::secret_key& key, std::uint32_t leaf,
                   std::uint32_t first_chain, std::span<typename Tree::node> out) {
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

}  // namespace hbs::detail
